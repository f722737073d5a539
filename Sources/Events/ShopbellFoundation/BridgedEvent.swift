import Foundation
import ShopbellEvents

/// An event that also has a form as a named `Notification`.
///
/// ```swift
/// struct MemoryWarning: BridgedEvent {
///   static let notificationName = Notification.Name("memoryWarning")
///   init?(notification: Notification) {}
/// }
/// ```
public protocol BridgedEvent: Event {
  /// The name of the notification.
  static var notificationName: Notification.Name { get }

  /// Reads a notification. Return `nil` for one that should not become an event.
  init?(notification: Notification)

  /// The `userInfo` of the notification. It is empty by default.
  var userInfo: [AnyHashable: Any] { get }
}

extension BridgedEvent {
  /// No values.
  public var userInfo: [AnyHashable: Any] { [:] }
}
