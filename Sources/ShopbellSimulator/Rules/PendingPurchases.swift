import Foundation
import ShopbellStore

/// Ask to Buy, and interrupted purchases.
extension StoreState {
  /// Keeps an order for later. Asking again replaces the earlier request, and so charges once.
  mutating func hold(_ order: Order, for customer: CustomerKey, until deadline: Date?) {
    var order = order
    order.isAwaited = false
    customers[customer].pending.removeAll { $0.order.payment.productId == order.payment.productId }
    customers[customer].pending.append(CustomerRecord.Pending(order: order, deadline: deadline))
  }

  mutating func approve(_ name: String, _ productId: String) throws {
    let (customer, order) = try takeRequest(name, productId)
    note("is allowed to buy \(productId)", about: customer)
    _ = try sell(order, to: customer)
  }

  /// The app hears nothing of this.
  mutating func decline(_ name: String, _ productId: String) throws {
    note("is not allowed to buy \(productId)", about: try takeRequest(name, productId).customer)
  }

  mutating func dropLapsedRequests(of customer: CustomerKey) {
    let hasLapsed = { [now] (request: CustomerRecord.Pending) in
      request.deadline.map { $0 <= now } ?? false
    }
    for request in customers[customer].pending where hasLapsed(request) {
      note("gets no answer about \(request.order.payment.productId) in 24 hours", about: customer)
    }
    customers[customer].pending.removeAll(where: hasLapsed)
  }

  /// Completes the purchases that were interrupted. Each arrives as a new transaction.
  mutating func resumeInterruptedPurchases(of customer: CustomerKey) {
    let interrupted = customers[customer].pending.filter { $0.deadline == nil }
    guard !interrupted.isEmpty else { return }
    customers[customer].pending.removeAll { $0.deadline == nil }
    for order in interrupted.map(\.order) {
      do {
        _ = try sell(order, to: customer)
      } catch {
        note("does not get \(order.payment.productId): \(error)", about: customer)
      }
    }
  }

  private mutating func takeRequest(_ name: String, _ productId: String) throws
    -> (customer: CustomerKey, order: Order)
  {
    let (id, customer) = (try product(productId).id, try customer(name))
    let place = customers[customer].pending.firstIndex {
      $0.deadline != nil && $0.order.payment.productId == id
    }
    guard let place else {
      throw ActionError(.notFound, "\(name) has no open request to buy \(id)")
    }
    return (customer, customers[customer].pending.remove(at: place).order)
  }
}
