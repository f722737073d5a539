import Foundation
import ShopbellStore

extension Product {
  /// A length of calendar time.
  public struct SubscriptionPeriod: Hashable, Sendable {
    /// A unit of calendar time.
    @nonexhaustive(warn) public enum Unit: Hashable, Comparable, Sendable {
      /// A day.
      case day
      /// Seven days.
      case week
      /// A calendar month.
      case month
      /// A calendar year.
      case year
    }

    /// The unit.
    public let unit: Unit
    private let period: BillingPeriod

    /// How many of the unit.
    public var value: Int { period.count }
    var iso8601: String { period.iso8601 }

    /// The time that this period covers if it begins at a date.
    public func dateRange(referenceDate: Date = .now) -> Range<Date> {
      referenceDate..<max(referenceDate, period.end(from: referenceDate))
    }

    init(_ period: BillingPeriod) {
      self.period = period
      unit =
        switch period.unit {
        case .day: .day
        case .week: .week
        case .month: .month
        case .year: .year
        }
    }

    /// Three days.
    public static let everyThreeDays: Self = Self(.days(3))
    /// One week.
    public static let weekly: Self = Self(.weeks(1))
    /// Two weeks.
    public static let everyTwoWeeks: Self = Self(.weeks(2))
    /// One month.
    public static let monthly: Self = Self(.months(1))
    /// Two months.
    public static let everyTwoMonths: Self = Self(.months(2))
    /// Three months.
    public static let everyThreeMonths: Self = Self(.months(3))
    /// Six months.
    public static let everySixMonths: Self = Self(.months(6))
    /// One year.
    public static let yearly: Self = Self(.years(1))
  }
}
