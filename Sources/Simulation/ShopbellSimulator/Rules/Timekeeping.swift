import Foundation
import ShopbellStore
import TextKit

/// Moving the clock, and running what falls due.
final class Timekeeping: StateUser {
  /// Whether a paced advance has stopped within an instant. The rest of that instant is then left
  /// to it, so that other calls stay quick.
  var isPausedWithinInstant: Bool = false

  let state: StoreState
  private let outbox: Outbox
  private let family: FamilySharing
  private let billing: SubscriptionBilling

  init(_ state: StoreState, outbox: Outbox, family: FamilySharing, billing: SubscriptionBilling) {
    (self.state, self.outbox, self.family, self.billing) = (state, outbox, family, billing)
  }

  var nextDueDate: Date? {
    [subscriptions.nextDue?.date, heldOrders.nextLapse?.date].compactMap { $0 }.min()
  }

  func start(at date: Date) throws {
    guard history.nextKey.index == 0, heldOrders.customers.isEmpty else {
      throw ActionError(.notApplicable, "start must come before any purchase; advance instead")
    }
    try time.restart(at: date)
    customers.forgetChangeDates()
  }

  /// Periods that are running keep their end. Later ones follow the new zone.
  func setTimeZone(_ name: String) throws {
    let old = time.calendar
    time.setTimeZone(try Self.timeZone(named: name))
    for key in subscriptions.running {
      subscriptions.update(key) { [time] in $0.adopt(time.calendar, after: old) }
    }
    outbox.note("the calendar is that of \(name)")
  }

  static func timeZone(named name: String) throws -> TimeZone {
    if let zone = TimeZone(identifier: name) ?? TimeZone(identifier: name.uppercased()) {
      return zone
    }
    let likely = nearest(to: name, in: TimeZone.knownTimeZoneIdentifiers)
    let hint = likely.map { "did you mean \($0.quoted)?" } ?? "try America/Los_Angeles or UTC"
    throw ActionError(.invalidArgument, "\(name.quoted) is no time zone; \(hint)")
  }

  /// Runs what is overdue.
  func catchUp() {
    if !isPausedWithinInstant { runDue(until: time.now) }
  }

  /// Runs at most `limit` of the things that are due up to and including `end`, each at its own
  /// time. Answers whether that was all of them.
  @discardableResult
  func runDue(until end: Date, limit: Int = .max) -> Bool {
    for _ in 0..<limit {
      let (renewal, lapse) = (subscriptions.nextDue, heldOrders.nextLapse)
      if let lapse, lapse.date <= end, renewal.map({ lapse.date < $0.date }) != false {
        time.move(to: .init(date: lapse.date))
        for order in heldOrders.takeLapsed(of: lapse.key, at: time.now) {
          outbox.note(
            "gets no answer about \(order.payment.productId) in 24 hours", about: lapse.key)
        }
      } else if let renewal, renewal.date <= end {
        time.move(to: .init(date: renewal.date))
        billing.send(to: renewal.key) { $0.reachDueDate($1) }
      } else {
        return true
      }
    }
    return false
  }

  /// Makes a purchase at an earlier date, and then runs what has fallen due since.
  func backdate(
    to date: Date, _ plan: CatalogProduct, for customer: CustomerKey, _ buy: () throws -> Void
  )
    throws
  {
    let today = time.now
    guard date <= today, date >= max(today - 3_653 * .day, StoreTime.range.lowerBound) else {
      throw ActionError(.invalidArgument, "a purchase date must lie in the ten years before now")
    }
    if let key = subscriptions.own(of: customer, inGroup: plan.groupId),
      !subscriptions[key].hasEnded || subscriptions[key].billing.periodEnd > date
    {
      let name = customers.name(of: customer)
      throw ActionError(.notApplicable, "\(name) has subscribed since that date")
    }
    try time.backdated(to: date) {
      try buy()
      runDue(until: today)
    }
  }

  /// About how many timeline entries an advance to this date would make. It runs none of them.
  func expectedEntryCount(until end: Date) -> Int {
    subscriptions.keys(dueBy: end).reduce(0) { total, key in
      let (terms, owner) = (subscriptions[key].billing, subscriptions[key].owner)
      guard terms.autoRenews, !conditions.isOn(.failsBilling, for: owner),
        let plan = prices.productOnSale(terms.nextProductId), let period = plan.period
      else { return total + 1 }
      let renewals = 1 + Int(end.timeIntervalSince(terms.periodEnd) / period.averageLength)
      return total + renewals * (plan.isFamilyShareable ? 1 + family.members(of: owner).count : 1)
    }
  }
}
