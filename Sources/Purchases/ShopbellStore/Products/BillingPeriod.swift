import Foundation

/// How long a subscription or an offer runs before the next charge.
public struct BillingPeriod: Sendable, Hashable, Codable {
  /// What a period is counted in.
  public enum Unit: String, Sendable, Hashable, Codable, CaseIterable {
    /// 24 hours.
    case day
    /// Seven days.
    case week
    /// A calendar month.
    case month
    /// Twelve calendar months.
    case year

    fileprivate var letter: String { rawValue.prefix(1).uppercased() }
  }

  /// The number of units.
  public var count: Int
  /// What is counted.
  public var unit: Unit

  /// Makes a period of `count` units.
  public init(count: Int = 1, unit: Unit) {
    self.count = count
    self.unit = unit
  }

  /// Reads an ISO 8601 period of one unit, such as `P1M`, with a count from 1 to 9999.
  public init?(iso8601 text: String) {
    let digits = text.dropFirst().dropLast()
    guard text.first == "P", digits.allSatisfy(\.isNumber), let count = Int(digits),
      (1...9999).contains(count),
      let unit = Unit.allCases.first(where: { text.hasSuffix($0.letter) })
    else { return nil }
    self.init(count: count, unit: unit)
  }

  /// A period of days.
  public static func days(_ count: Int) -> BillingPeriod { .init(count: count, unit: .day) }
  /// A period of weeks.
  public static func weeks(_ count: Int) -> BillingPeriod { .init(count: count, unit: .week) }
  /// A period of calendar months.
  public static func months(_ count: Int) -> BillingPeriod { .init(count: count, unit: .month) }
  /// A period of calendar years.
  public static func years(_ count: Int) -> BillingPeriod { .init(count: count, unit: .year) }

  /// The period as Apple's files and payloads write it, such as `P1M`.
  public var iso8601: String { "P\(count)\(unit.letter)" }

  /// Whether the period follows the calendar, so that its length depends on when it starts.
  public var spansMonths: Bool { unit == .month || unit == .year }

  /// This period repeated.
  public func times(_ repeats: Int) -> BillingPeriod {
    BillingPeriod(count: Int(clamping: Int128(count) * Int128(repeats)), unit: unit)
  }

  /// When a period that begins at `start` ends. Sums are in UTC and keep the time of day.
  ///
  /// - Parameters:
  ///   - start: The period's first instant.
  ///   - billingDay: The day of the month on which months and years end, by default that of
  ///     `start`. A month that is too short ends on its last day. Pass the first purchase's day to
  ///     get 31 January, 28 February, 31 March.
  public func end(from start: Date, billingDay: Int? = nil) -> Date {
    StoreCalendar.utc.date(self, after: start, billingDay: billingDay)
  }
}

extension BillingPeriod: CustomStringConvertible {
  /// The period in English, such as "1 month" or "2 weeks".
  public var description: String { "\(count) \(unit.rawValue)\(count == 1 ? "" : "s")" }
}
