import Foundation
import ShopbellStore

/// A payment, with what the store knows about where it came from.
struct Order: Codable, Equatable {
  var payment: Payment
  /// The place of the device that gets it if it is a consumable.
  var device: Int = 0
  /// Whether an app is waiting for the result, so that the device needs no update as well.
  var isAwaited: Bool = false
  var code: String?
  var leavesUnfinished: Bool = false
}

/// The purchases that wait for a parent's answer, or for the customer to mend their account.
final class HeldOrders {
  private struct Held: Codable, Equatable {
    let order: Order
    /// When an Ask to Buy request lapses. An interrupted purchase waits for ever.
    let deadline: Date?
  }

  private let rows: SparseTable<Customer, [Held]>
  private var schedule = Schedule<Customer>()

  init(_ journal: Journal) {
    rows = SparseTable(.pending, blank: [], journal)
    rows.didChange = { [unowned self] customer, _, held in
      schedule.set(customer, due: held.compactMap(\.deadline).min())
    }
  }

  /// The customers who have any.
  var customers: [CustomerKey] { rows.keys }
  var nextLapse: Schedule<Customer>.Entry? { schedule.earliest() }

  func payments(of customer: CustomerKey, awaitingApproval: Bool) -> [Payment] {
    rows[customer].filter { ($0.deadline != nil) == awaitingApproval }.map(\.order.payment)
  }

  /// Asking again replaces the earlier request, and so charges once.
  func hold(_ order: Order, for customer: CustomerKey, until deadline: Date?) {
    var order = order
    order.isAwaited = false
    rows[customer].removeAll { $0.order.payment.productId == order.payment.productId }
    rows[customer].append(Held(order: order, deadline: deadline))
  }

  func takeRequest(for productId: String, of customer: CustomerKey) -> Order? {
    take(of: customer) { $0.deadline != nil && $0.order.payment.productId == productId }.first
  }

  func take(_ productId: String, of customer: CustomerKey) -> [Order] {
    take(of: customer) { $0.order.payment.productId == productId }
  }

  func takeLapsed(of customer: CustomerKey, at now: Date) -> [Order] {
    take(of: customer) { $0.deadline.map { $0 <= now } ?? false }
  }

  func takeInterrupted(of customer: CustomerKey) -> [Order] {
    take(of: customer) { $0.deadline == nil }
  }

  func removeAll() { rows.removeAll() }

  private func take(of customer: CustomerKey, where isTaken: (Held) -> Bool) -> [Order] {
    defer { rows[customer].removeAll(where: isTaken) }
    return rows[customer].filter(isTaken).map(\.order)
  }
}
