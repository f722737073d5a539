import Foundation

/// A day of the Gregorian calendar, in UTC.
///
/// Every renewal needs a calendar sum, and integer arithmetic is far cheaper than `Calendar`.
package struct CivilDate: Sendable, Hashable {
  static let secondsPerDay: TimeInterval = 86_400
  /// From 1 March of year 0 to 1 January 1970.
  private static let epoch: Int = 719_468

  package let year: Int
  package let month: Int
  package let day: Int

  /// Returns nil for a day that does not exist, such as 30 February.
  package init?(year: Int, month: Int, day: Int) {
    guard (1...12).contains(month), (1...Self.length(ofMonth: month, in: year)).contains(day)
    else { return nil }
    (self.year, self.month, self.day) = (year, month, day)
  }

  /// The day that holds `date`.
  package init(_ date: Date) {
    let days = Int(clampingFloorOf: date.timeIntervalSince1970 / Self.secondsPerDay) + Self.epoch
    // Years that start in March have their leap day last. An estimate from the average year is
    // the right one or the one before.
    var year = (days * 400).floored(dividingBy: 146_097)
    if Self.days(beforeMarchOf: year + 1) <= days { year += 1 }
    let dayOfYear = days - Self.days(beforeMarchOf: year)
    let monthsFromMarch = (dayOfYear * 5 + 2) / 153
    self.init(
      monthsSinceYearZero: year * 12 + 2 + monthsFromMarch,
      nearestDay: dayOfYear - Self.days(inMonthsFromMarch: monthsFromMarch) + 1)
  }

  private init(monthsSinceYearZero months: Int, nearestDay: Int) {
    year = months.floored(dividingBy: 12)
    month = months - year * 12 + 1
    day = max(1, min(nearestDay, Self.length(ofMonth: month, in: year)))
  }

  /// The number of days since 1 January 1970.
  package var daysSince1970: Int {
    Self.days(beforeMarchOf: month < 3 ? year - 1 : year)
      + Self.days(inMonthsFromMarch: (month + 9) % 12) + day - 1 - Self.epoch
  }

  /// The day's first instant.
  package var midnight: Date {
    Date(timeIntervalSince1970: TimeInterval(daysSince1970) * Self.secondsPerDay)
  }

  /// The given day of a later month, or that month's last day if it is too short.
  package func adding(months: Int, landingOn day: Int) -> CivilDate {
    CivilDate(monthsSinceYearZero: year * 12 + month - 1 + months, nearestDay: day)
  }

  private static func length(ofMonth month: Int, in year: Int) -> Int {
    switch month {
    case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }

  private static func days(beforeMarchOf year: Int) -> Int {
    year * 365 + year.floored(dividingBy: 4) - year.floored(dividingBy: 100)
      + year.floored(dividingBy: 400)
  }

  /// From March on, month lengths repeat every five months, or 153 days.
  private static func days(inMonthsFromMarch months: Int) -> Int { (months * 153 + 2) / 5 }
}

extension Int {
  /// Dates come from files, so an absurd one must give an absurd day and not a crash.
  init(clampingFloorOf value: Double) {
    self = value.isNaN ? 0 : Int(Swift.max(-1e15, Swift.min(1e15, value)).rounded(.down))
  }

  fileprivate func floored(dividingBy divisor: Int) -> Int {
    self % divisor < 0 ? self / divisor - 1 : self / divisor
  }
}
