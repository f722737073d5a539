import Foundation

/// How long periods last in a test store that renews faster, while its dates stay the real ones.
package enum ShortenedPeriods: Sendable, Equatable {
  /// Every period lasts this long, and so does grace. The 60 days of billing retry last twice that.
  case fixed(TimeInterval)
  /// A day is a thirtieth of the month. A week is not in proportion.
  case scaled(week: TimeInterval, month: TimeInterval)

  /// In whole seconds, like all of a store's dates.
  func length(of period: BillingPeriod) -> TimeInterval {
    switch self {
    case .fixed(let length): return period == .days(60) ? 2 * length : length
    case .scaled(let week, let month):
      let unit =
        switch period.unit {
        case .day: month / 30
        case .week: week
        case .month: month
        case .year: month * 12
        }
      return (unit * Double(period.count)).rounded(.up)
    }
  }
}
