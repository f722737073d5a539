import ShopbellStore

extension Product {
  /// A length of calendar time.
  public struct SubscriptionPeriod: Hashable, Sendable {
    /// A unit of calendar time.
    public enum Unit: Hashable, Comparable, Sendable {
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
    /// How many of the unit.
    public let value: Int

    init(_ period: BillingPeriod) {
      value = period.count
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
