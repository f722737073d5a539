import Foundation
import ShopbellStore

/// The store's date and time zone, and where a move of the clock would end.
final class StoreTime {
  /// Where an advance ends.
  struct Destination {
    let date: Date
    /// For an advance by months, the day that it aimed for.
    var keptDay: Int?
  }

  /// Advancing by months goes from 31 January to 28 February, and from there to 31 March.
  private struct KeptDay: Codable {
    let day: Int
    /// It holds until the clock leaves the day of this date.
    let on: Date
  }

  private struct Row: Codable {
    var startDate: Date
    /// Always a whole second.
    var now: Date
    var calendar: StoreCalendar?
    var keptDay: KeptDay?
  }

  /// From 1970 to the year 9000, which the signing certificates and every reader of dates cover.
  static let range: ClosedRange<Date> =
    Date(timeIntervalSince1970: 0)...Date(timeIntervalSince1970: 221_845_392_000)
  private static let outOfRange = ActionError(
    .limitReached, "the clock runs from 1970 to the year 9000")
  private static let tooFar = ActionError(.limitReached, "one advance may cover at most 100 years")

  private let row: SingleRow<Row>

  init(start: Date, _ journal: Journal) {
    row = SingleRow(.clock, Row(startDate: start.wholeSecond, now: start.wholeSecond), journal)
  }

  var now: Date { row.value.now }
  var startDate: Date { row.value.startDate }
  var calendar: StoreCalendar { row.value.calendar ?? .utc }

  func restart(at date: Date) throws {
    guard Self.range.contains(date) else { throw Self.outOfRange }
    row.value = Row(startDate: date.wholeSecond, now: date.wholeSecond, calendar: calendar)
  }

  func setTimeZone(_ zone: TimeZone) {
    (row.value.calendar, row.value.keptDay) = (StoreCalendar(zone), nil)
  }

  func shortenPeriods(to periods: ShortenedPeriods?) {
    var calendar = calendar
    calendar.shortenedPeriods = periods
    row.value.calendar = calendar
  }

  /// Time only moves forward, so an earlier date changes nothing.
  func move(to destination: Destination) {
    guard destination.date >= now else { return }
    if destination.date > now { row.value.now = destination.date }
    if let day = destination.keptDay { row.value.keptDay = KeptDay(day: day, on: now) }
  }

  /// Runs `body` with the clock put back to an earlier date.
  func backdated(to date: Date, _ body: () throws -> Void) rethrows {
    let today = exchange(&row.value.now, with: date)
    defer { row.value.now = today }
    try body()
  }

  /// Nil for an action that is no advance.
  func destination(of action: ClockAction) throws -> Destination? {
    switch action {
    case .advance(let span): try destination(after: span)
    case .advanceTo(let date): try destination(at: date)
    case .start, .timeZone, .run, .stop: nil
    }
  }

  private func destination(after span: TimeSpan) throws -> Destination {
    guard span.count >= 0 else { throw ActionError(.invalidArgument, "time only moves forward") }
    guard span.shortestLength <= 36_600 * .day else { throw Self.tooFar }
    guard let period = span.period else { return try destination(at: now + span.shortestLength) }
    guard period.spansMonths else { return try destination(at: calendar.date(period, after: now)) }

    guard period.count <= (period.unit == .year ? 100 : 1200) else { throw Self.tooFar }
    let day = dayOfMonth
    let date = calendar.date(period, after: now, billingDay: day > 28 ? day : nil)
    guard Self.range.contains(date) else { throw Self.outOfRange }
    return Destination(date: date, keptDay: day)
  }

  private func destination(at date: Date) throws -> Destination {
    guard date >= now else {
      throw ActionError(.invalidArgument, "time only moves forward, and it is \(now.iso8601Text)")
    }
    guard date <= now + 36_500 * .day || date <= calendar.date(.years(100), after: now) else {
      throw Self.tooFar
    }
    guard Self.range.contains(date) else { throw Self.outOfRange }
    return Destination(date: date.wholeSecond)
  }

  private var dayOfMonth: Int {
    guard let kept = row.value.keptDay, calendar.isDate(kept.on, inSameDayAs: now) else {
      return calendar.day(of: now)
    }
    return kept.day
  }
}

extension Date {
  var wholeSecond: Date { Date(timeIntervalSince1970: timeIntervalSince1970.rounded(.down)) }
}

extension TimeInterval {
  static let day: TimeInterval = 86_400
}
