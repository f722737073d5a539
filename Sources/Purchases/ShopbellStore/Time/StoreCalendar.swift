import Foundation

/// Billing's sums, on the wall clock of one time zone.
package struct StoreCalendar: Sendable, Equatable {
  package static let utc: StoreCalendar = StoreCalendar(.gmt)
  /// Counts come from files, and `Calendar` cannot add an absurd one.
  private static let countLimit: Int = 100_000

  private let calendar: Calendar
  /// It is for a store in memory, and is not coded.
  package var shortenedPeriods: ShortenedPeriods?

  package init(_ timeZone: TimeZone) {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = timeZone
    self.calendar = calendar
  }

  /// The day of the month.
  package func day(of date: Date) -> Int { calendar.component(.day, from: date) }

  /// How much later in its day on the wall clock one date is than another, within half a day.
  package func timeOfDayShift(from start: Date, to end: Date) -> TimeInterval {
    guard shortenedPeriods == nil else { return 0 }
    let zone = calendar.timeZone
    let offsets = zone.secondsFromGMT(for: end) - zone.secondsFromGMT(for: start)
    return (end.timeIntervalSince(start) + Double(offsets)).remainder(dividingBy: 86_400)
  }

  package func isDate(_ date: Date, inSameDayAs other: Date) -> Bool {
    date == other || calendar.isDate(date, inSameDayAs: other)
  }

  /// The same time of day, a period later. Months and years end on `billingDay` if it is given, or
  /// on the last day of a month that is too short.
  package func date(_ period: BillingPeriod, after start: Date, billingDay: Int? = nil) -> Date {
    if let shortenedPeriods { return start + shortenedPeriods.length(of: period) }
    let count = max(-Self.countLimit, min(period.count, Self.countLimit))
    guard period.spansMonths else {
      return adding(period.unit == .week ? count * 7 : count, .day, to: start)
    }
    let end = adding(period.unit == .year ? count * 12 : count, .month, to: start)
    guard let billingDay, case let day = day(of: end), day != billingDay,
      let days = calendar.range(of: .day, in: .month, for: end)
    else { return end }
    return adding(max(1, min(billingDay, days.count)) - day, .day, to: end)
  }

  private func adding(_ count: Int, _ unit: Calendar.Component, to date: Date) -> Date {
    calendar.date(byAdding: unit, value: count, to: date) ?? date
  }
}

extension StoreCalendar: Codable {
  package init(from decoder: any Decoder) throws { self.init(try TimeZone(from: decoder)) }

  package func encode(to encoder: any Encoder) throws { try calendar.timeZone.encode(to: encoder) }
}
