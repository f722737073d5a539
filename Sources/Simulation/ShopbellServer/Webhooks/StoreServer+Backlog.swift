import Foundation
import ShopbellSimulator
import ShopbellStore

/// What a backend has heard, and what it has yet to hear.
package struct Backlog {
  /// A notification that the server has given up on.
  package struct Loss {
    package let type: String
    package let detail: String
    package let hasTimedOut: Bool
  }

  /// The type of each notification that the store has issued.
  package var types: [NotificationType] = []
  package var hasDeliveredAny: Bool = false
  /// Whether some wait for others, to be sent with them or after them.
  package var isHolding: Bool = false
  /// The action that brings on the next attempt. It is nil once nothing is owed.
  package var wait: StoreAction?
  package var loss: Loss?

  package init() {}
}

extension StoreServer {
  /// How many calls of the API have met a fault that was asked for.
  package var failedCallCount: Int { store.failedCallCount.withLock { $0 } }

  package func backlog() throws -> Backlog {
    let all = try store.notifications.page(of: nil, limit: .max).items
    var backlog = Backlog()
    backlog.types = all.compactMap(\.type)
    backlog.hasDeliveredAny = all.contains(where: \.isDelivered)
    backlog.isHolding = all.contains(where: \.isHeld)
    if backlog.isHolding {
      backlog.wait = .normalWebhooks
    } else if let due = all.compactMap(\.dispatch.due).min() {
      let seconds = max(0, Int(due.timeIntervalSince(simulator.now)))
      backlog.wait = .advance(
        by: seconds.isMultiple(of: 3600) ? .hours(seconds / 3600) : .seconds(seconds))
    }
    backlog.loss = all.first { $0.dispatch.due == nil && !$0.isHeld && !$0.isDelivered }.map {
      let (type, attempts) = ($0.type?.rawValue ?? "", $0.dispatch.attempts)
      return Backlog.Loss(
        type: type,
        detail: "all \(attempts.count) attempts failed (\(attempts.last?.detail ?? ""))",
        hasTimedOut: attempts.last?.result == .timedOut)
    }
    return backlog
  }

  /// Oldest first.
  package func notifications(about customer: String) throws -> [ServerNotification] {
    try store.notifications.page(of: customer, limit: .max).items
      .map { try store.notifications.signed($0).unverifiedPayload }
  }

  /// The app that the latest notification names, which an earlier run may have signed.
  package func lastNotifiedBundleId() throws -> String? {
    try store.notifications.page(of: nil, newestFirst: true, limit: 1).items.first
      .map(store.notifications.signed)?.unverifiedPayload.data?.bundleId
  }
}
