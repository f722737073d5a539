import Foundation

extension Product {
  #if canImport(Darwin)
    /// Writes a subscription period, such as "three months".
    public var subscriptionPeriodFormatStyle: Date.ComponentsFormatStyle {
      Date.ComponentsFormatStyle(
        style: .spellOut, locale: priceFormatStyle.locale,
        calendar: Calendar(identifier: .gregorian))
    }
  #else
    /// Writes a subscription period in English, such as "three months".
    public var subscriptionPeriodFormatStyle: DateRangeFormatStyle {
      DateRangeFormatStyle(locale: priceFormatStyle.locale)
    }
  #endif

  /// Writes the unit of a subscription period in English, such as "Month".
  public var subscriptionPeriodUnitFormatStyle: SubscriptionPeriod.Unit.FormatStyle {
    SubscriptionPeriod.Unit.FormatStyle(locale: priceFormatStyle.locale)
  }
}

extension Product.SubscriptionPeriod {
  /// Writes the time that this period covers if it begins at a date.
  public func formatted<Style: FormatStyle>(_ format: Style, referenceDate: Date = .now)
    -> Style.FormatOutput where Style.FormatInput == Range<Date>
  {
    format.format(dateRange(referenceDate: referenceDate))
  }

  /// Writes how long this period lasts if it begins at a date.
  public func formatted<Style: FormatStyle>(_ format: Style, referenceDate: Date = .now)
    -> Style.FormatOutput where Style.FormatInput == Duration
  {
    let end = dateRange(referenceDate: referenceDate).upperBound
    return format.format(.seconds(end.timeIntervalSince(referenceDate).rounded()))
  }
}

extension Product.SubscriptionPeriod.Unit {
  /// Writes a unit's name. It is in English, whatever the locale.
  public struct FormatStyle: Foundation.FormatStyle, Sendable {
    fileprivate let locale: Locale

    /// The unit's name.
    public func format(_ value: Product.SubscriptionPeriod.Unit) -> String {
      value.localizedDescription
    }

    /// The same style for another locale.
    public func locale(_ locale: Locale) -> Self { Self(locale: locale) }
  }

  /// Writes the unit in a style.
  public func formatted<Style: Foundation.FormatStyle>(_ format: Style) -> Style.FormatOutput
  where Style.FormatInput == Self {
    format.format(self)
  }
}

extension DateComponents {
  /// The components that add one period to a date.
  public init(subscriptionPeriod period: Product.SubscriptionPeriod) {
    switch period.unit {
    case .day: self.init(day: period.value)
    case .week: self.init(weekOfMonth: period.value)
    case .month: self.init(month: period.value)
    case .year: self.init(year: period.value)
    }
  }
}
