import Foundation
import ShopbellStore

/// Moving the clock, and running what falls due.
extension StoreState {
  /// From 1970 to the year 9000, which the signing certificates and every reader of dates cover.
  static let clockRange: ClosedRange<Date> =
    Date(timeIntervalSince1970: 0)...Date(timeIntervalSince1970: 221_845_392_000)

  /// Where an advance ends, and the day of the month that the clock keeps from there.
  struct Destination {
    let date: Date
    let clockDay: Int
  }

  mutating func start(at date: Date) throws {
    guard transactions.count == 0, customers.indices.allSatisfy({ customers[$0].pending.isEmpty })
    else {
      throw ActionError(.notApplicable, "start must come before any purchase; advance instead")
    }
    guard Self.clockRange.contains(date) else {
      throw ActionError(.limitReached, "the clock runs from 1970 to the year 9000")
    }
    (store.now, store.startDate) = (date.wholeSecond, date.wholeSecond)
    store.clockDay = CivilDate(date).day
    for key in customers.indices { customers[key].lastChange = .min }
  }

  func destination(after span: TimeSpan) throws -> Destination {
    guard span.count >= 0 else { throw ActionError(.invalidArgument, "time only moves forward") }
    guard Double(span.count) * span.unit.shortestLength <= 36_600 * .day else { throw Self.tooFar }
    guard let months = span.unit.months else {
      return try destination(at: now + Double(span.count) * span.unit.shortestLength)
    }
    guard span.count > 0 else { return try destination(at: now) }
    let date = BillingPeriod.months(span.count * months).end(from: now, billingDay: store.clockDay)
    return Destination(date: try destination(at: date).date, clockDay: store.clockDay)
  }

  func destination(at date: Date) throws -> Destination {
    guard date >= now else {
      throw ActionError(.invalidArgument, "time only moves forward, and it is \(now.iso8601Text)")
    }
    guard date <= BillingPeriod.years(100).end(from: now, billingDay: store.clockDay) else {
      throw Self.tooFar
    }
    guard Self.clockRange.contains(date) else {
      throw ActionError(.limitReached, "the clock runs from 1970 to the year 9000")
    }
    let dayNumber = { (date: Date) in Int(date.timeIntervalSince1970 / .day) }
    let day = dayNumber(date) == dayNumber(now) ? store.clockDay : CivilDate(date).day
    return Destination(date: date.wholeSecond, clockDay: day)
  }

  /// Runs at most `limit` due changes, and answers whether the clock has arrived.
  mutating func advance(to destination: Destination, limit: Int) -> Bool {
    guard runDue(until: destination.date, limit: limit) else { return false }
    // Somebody else may have moved the clock further between two stretches of a long advance.
    if now <= destination.date {
      (store.now, store.clockDay) = (destination.date, destination.clockDay)
    }
    return true
  }

  /// Runs what is due up to and including `end`, each thing at its own time.
  @discardableResult
  mutating func runDue(until end: Date, limit: Int = .max) -> Bool {
    reschedule(customers: customers.changed, subscriptions: subscriptions.changed)
    for _ in 0..<limit {
      let (renewal, request) = (renewalSchedule.earliest(), requestSchedule.earliest())
      if let request, request.date <= end, request.time < renewal?.time ?? .infinity {
        store.now = max(now, request.date)
        dropLapsedRequests(of: request.row)
        requestSchedule.set(request.row, due: customers[request.row].dueDate)
      } else if let renewal, renewal.date <= end {
        store.now = max(now, renewal.date)
        attend(to: renewal.row)
        renewalSchedule.set(renewal.row, due: subscriptions[renewal.row].dueDate)
      } else {
        return true
      }
    }
    return false
  }

  private static var tooFar: ActionError {
    ActionError(.limitReached, "one advance may cover at most 100 years")
  }
}
