import Foundation
import ShopbellEvents
import ShopbellSimulator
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
  public var isDelivered: Bool { result == .success }
  /// What came of it, for people.
  public let detail: String

  let result: SendAttempt.Result
}
