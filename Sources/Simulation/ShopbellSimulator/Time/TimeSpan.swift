import Foundation
import ShopbellStore

/// A stretch of calendar time to move the clock by.
public struct TimeSpan: Sendable, Hashable, CustomStringConvertible {
  enum Unit: String, CaseIterable {
    case second, minute, hour, day, week, month, year

    var shortestLength: TimeInterval {
      switch self {
      case .second: 1
      case .minute: 60
      case .hour: 3600
      case .day: .day
      case .week: 7 * .day
      case .month: 28 * .day
      case .year: 365 * .day
      }
    }
  }

  let count: Int
  let unit: Unit

  /// So many seconds.
  public static func seconds(_ count: Int) -> TimeSpan { TimeSpan(count: count, unit: .second) }
  /// So many minutes.
  public static func minutes(_ count: Int) -> TimeSpan { TimeSpan(count: count, unit: .minute) }
  /// So many hours.
  public static func hours(_ count: Int) -> TimeSpan { TimeSpan(count: count, unit: .hour) }
  /// So many days on the wall clock, which in UTC have 24 hours each.
  public static func days(_ count: Int) -> TimeSpan { TimeSpan(count: count, unit: .day) }
  /// So many weeks.
  public static func weeks(_ count: Int) -> TimeSpan { TimeSpan(count: count, unit: .week) }
  /// So many calendar months. They keep the starting day: 31 January, 28 February, 31 March.
  public static func months(_ count: Int) -> TimeSpan { TimeSpan(count: count, unit: .month) }
  /// So many calendar years.
  public static func years(_ count: Int) -> TimeSpan { TimeSpan(count: count, unit: .year) }

  /// The span as a scenario writes it, such as "3 months".
  public var description: String { words.joined(separator: " ") }

  /// With 28 days to a month.
  package var shortestLength: TimeInterval { Double(count) * unit.shortestLength }

  /// The span as a calendar's period, unless it is counted in hours or less.
  var period: BillingPeriod? {
    BillingPeriod.Unit(rawValue: unit.rawValue).map { BillingPeriod(count: count, unit: $0) }
  }

  var words: [String] { ["\(count)", unit.rawValue + (count == 1 ? "" : "s")] }
}

extension TimeSpan {
  /// A length in the largest unit, up to days, that it is a whole number of.
  package init(exactly length: TimeInterval) {
    let unit =
      [Unit.day, .hour, .minute].first { Int(length).isMultiple(of: Int($0.shortestLength)) }
      ?? .second
    self.init(count: Int(length / unit.shortestLength), unit: unit)
  }
}
