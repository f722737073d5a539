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
    let all = try desk.latestNotifications(of: customer, before: .max, limit: .max).items
    let seconds = all.compactMap(\.nextAttempt).min().map { $0.timeIntervalSince(simulator.now) }
    let wait = seconds.map { StoreAction.advance(by: .covering(seconds: max(0, Int($0)))) }
    let lost = all.last { $0.nextAttempt == nil && !$0.isHeld && !$0.isDelivered }
    return Backlog(
      wait: all.contains(where: \.isHeld) ? .normalWebhooks : wait,
      loss: lost.map {
        let type = $0.signed.unverifiedPayload.notificationType.rawValue
        return "\(type) failed \($0.attempts.count) times (\($0.attempts.last?.detail ?? ""))"
      })
  }

  /// The app that the latest notification names, which an earlier run may have signed.
  package func lastNotifiedBundleId() throws -> String? {
    try desk.latestNotifications(of: nil, before: .max, limit: 1).items.first?
      .signed.unverifiedPayload.data?.bundleId
  }

  package func hasDeliveredAny() throws -> Bool {
    try desk.latestNotifications(of: nil, before: .max, limit: .max).items
      .contains(where: \.isDelivered)
  }
}

extension FiledNotification {
  var isDelivered: Bool { attempts.contains { $0.result == .success } }
}

extension TimeSpan {
  fileprivate static func covering(seconds: Int) -> TimeSpan {
    seconds.isMultiple(of: 3600) ? .hours(seconds / 3600) : .seconds(seconds)
  }
}
