import Foundation

/// Writes a range of dates in years, months, weeks and days. It is in English, whatever the locale.
///
/// It stands in for `Date.ComponentsFormatStyle`, which is empty in Linux's Foundation.
public struct DateRangeFormatStyle: FormatStyle, Sendable {
  /// How fully the amounts are written.
  public enum Style: Hashable, Codable, Sendable {
    /// "three months"
    case spellOut
    /// "3 months"
    case wide
    /// "3 mths"
    case abbreviated
    /// "3mths"
    case condensedAbbreviated
    /// "3m"
    case narrow
  }

  /// How fully the amounts are written.
  public var style: Style = .spellOut
  /// The customer's locale.
  public var locale: Locale

  /// The length of a range.
  public func format(_ range: Range<Date>) -> String {
    var calendar = Calendar(identifier: .gregorian)
    // The store counts its periods in UTC.
    calendar.timeZone = .gmt
    let (start, end) = (range.lowerBound, range.upperBound)
    let parts = calendar.dateComponents([.year, .month, .day], from: start, to: end)
    let days = parts.day ?? 0
    let amounts = [
      (parts.year ?? 0, "year", "yr"), (parts.month ?? 0, "month", "mth"),
      (days / 7, "week", "wk"), (days % 7, "day", "day"),
    ].filter { $0.0 > 0 }
    return amounts.isEmpty ? write(0, "day", "day") : amounts.map(write).joined(separator: ", ")
  }

  /// The same style for another locale.
  public func locale(_ locale: Locale) -> Self { Self(style: style, locale: locale) }

  private func write(_ count: Int, _ unit: String, _ shortUnit: String) -> String {
    let plural = count == 1 ? "" : "s"
    return switch style {
    case .spellOut: "\(spell(count)) \(unit)\(plural)"
    case .wide: "\(count) \(unit)\(plural)"
    case .abbreviated: "\(count) \(shortUnit)\(plural)"
    case .condensedAbbreviated: "\(count)\(shortUnit)\(plural)"
    case .narrow: "\(count)\(unit.prefix(1))"
    }
  }

  private func spell(_ count: Int) -> String {
    let formatter = NumberFormatter()
    (formatter.numberStyle, formatter.locale) = (.spellOut, Locale(identifier: "en_US"))
    return formatter.string(from: NSNumber(value: count)) ?? String(count)
  }
}
