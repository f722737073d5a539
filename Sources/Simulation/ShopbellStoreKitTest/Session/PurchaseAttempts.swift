import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore
import Synchronization

/// The purchases that failed or were held up. Xcode lists them, though a store gives them no id.
final class PurchaseAttempts: Sendable {
  struct Attempt {
    enum State { case awaitingApproval, interrupted, failed }

    /// Far below the id of any transaction.
    let id: UInt
    let productId: String
    let date: Date
    /// The newest transaction at that time.
    let precedingId: UInt
    var state: State
  }

  private struct List {
    var attempts: [Attempt] = []
    var lastId: UInt = 0
    var observation: EventToken?
  }

  private let device: SimulatedDevice
  private let list = Mutex(List())

  init(on device: SimulatedDevice) {
    self.device = device
    let observation = device.simulator.center.observe(TransactionsUpdated.self, owner: self) {
      attempts, event in
      for entry in event.transactions where entry.state == .failed || entry.state == .deferred {
        _ = try? attempts.refresh(failure: entry.state == .failed ? entry.payment.productId : nil)
      }
    }
    list.withLock { $0.observation = observation }
  }

  /// Oldest first.
  func all() throws -> [Attempt] { try refresh(failure: nil) }

  subscript(id: UInt) -> Attempt? {
    get throws { try all().first { $0.id == id } }
  }

  func markFailed(_ id: UInt) {
    list.withLock { list in
      guard let index = list.attempts.firstIndex(where: { $0.id == id }) else { return }
      list.attempts[index].state = .failed
    }
  }

  func remove(_ id: UInt) { list.withLock { $0.attempts.removeAll { $0.id == id } } }
  func removeAll() { list.withLock { $0.attempts = [] } }

  /// Brings the list in line with the purchases that the store holds up.
  private func refresh(failure: String?) throws -> [Attempt] {
    let (account, now) = (try device.simulator.account(of: device.customer), device.simulator.now)
    let held: [(productId: String, state: Attempt.State)] =
      account.awaitingApproval.map { ($0.productId, .awaitingApproval) }
      + account.interrupted.map { ($0.productId, .interrupted) }
    let precedingId = account.transactions.last.flatMap { UInt($0.transactionId) } ?? 0
    return list.withLock { list in
      list.attempts.removeAll { attempt in
        attempt.state != .failed && !held.contains { $0 == (attempt.productId, attempt.state) }
      }
      var new = held.filter { order in
        !list.attempts.contains { order == ($0.productId, $0.state) }
      }
      // An interrupted purchase fails too, and is one attempt.
      if let failure, !held.contains(where: { $0 == (failure, .interrupted) }) {
        new.append((failure, .failed))
      }
      for (productId, state) in new {
        list.lastId += 1
        list.attempts.append(
          Attempt(
            id: list.lastId, productId: productId, date: now, precedingId: precedingId, state: state
          ))
      }
      return list.attempts
    }
  }
}
