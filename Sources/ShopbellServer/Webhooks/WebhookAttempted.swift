import Foundation
import ShopbellEvents
import ShopbellStore

/// The server tried to deliver a notification. It posts this on the simulator's center.
public struct WebhookAttempted: Event, Hashable {
  /// The simulated time of the attempt.
  public let date: Date
  /// Whom the notification concerns, or nil for the whole store.
  public let customer: String?
  /// What was sent.
  public let notification: Signed<ServerNotification>
  /// Whether the handler answered with a status from 200 to 206.
  public let isDelivered: Bool
  /// What came of it, for people.
  public let detail: String
}
