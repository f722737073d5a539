import Foundation
import ShopbellSimulator
import ShopbellStore

/// What a backend has not yet heard about one customer.
package struct Backlog {
  /// The action that brings on the next attempt. It is nil once nothing is owed.
  package let wait: StoreAction?
  /// In words, a notification that the server has given up on.
  package let loss: String?
}

extension StoreServer {
  package func backlog(of customer: String) throws -> Backlog {
    let all = try store.notifications.page(of: customer, limit: .max).items
    let wait = all.compactMap(\.dispatch.due).min().map { due -> StoreAction in
      let seconds = max(0, Int(due.timeIntervalSince(simulator.now)))
      return .advance(by: seconds.isMultiple(of: 3600) ? .hours(seconds / 3600) : .seconds(seconds))
    }
    let lost = all.first { $0.dispatch.due == nil && !$0.isHeld && !$0.isDelivered }
    return Backlog(
      wait: all.contains(where: \.isHeld) ? .normalWebhooks : wait,
      loss: lost.map {
        let (type, attempts) = ($0.type?.rawValue ?? "", $0.dispatch.attempts)
        return "\(type) failed \(attempts.count) times (\(attempts.last?.detail ?? ""))"
      })
  }

  /// The app that the latest notification names, which an earlier run may have signed.
  package func lastNotifiedBundleId() throws -> String? {
    try store.notifications.page(of: nil, newestFirst: true, limit: 1).items.first
      .map(store.notifications.signed)?.unverifiedPayload.data?.bundleId
  }

  package func hasDeliveredAny() throws -> Bool {
    try !store.notifications.page(of: nil, limit: 1, where: \.isDelivered).items.isEmpty
  }
}
