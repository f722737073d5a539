import Foundation
import ShopbellEvents

/// Carries one type of event between an `EventCenter` and a `NotificationCenter`, so that an app
/// can move its posts and observers over one at a time.
///
/// ```swift
/// let bridge = NotificationBridge(Favorited.self)
/// let incoming = NotificationBridge(MemoryWarning.self, directions: .toEvents)
/// ```
///
/// Whichever side something is posted on, the observers on both sides get it once. A notification's
/// `object` is the event's sender. The bridge lasts until it is dropped or cancelled.
///
/// To tell its own notifications from others, it adds the key `ShopbellOrigin` to their `userInfo`.
/// Remove that key before posting such a `userInfo` again under the same name, or the bridge takes
/// the new notification for an echo.
public final class NotificationBridge: Sendable {
  /// Which way a bridge carries.
  public struct Directions: OptionSet, Sendable {
    /// The bits of the set.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// Notifications become events.
    public static let toEvents: Directions = Directions(rawValue: 1)
    /// Events become notifications.
    public static let toNotifications: Directions = Directions(rawValue: 2)
    /// Both ways.
    public static let both: Directions = [.toEvents, .toNotifications]
  }

  /// The `userInfo` key that marks a notification as the copy of an event.
  private static let originKey = "ShopbellOrigin"

  private let notifications: NotificationCenter
  private let outgoing: EventToken?
  private let incoming = Locked<(any NSObjectProtocol)?>(nil)

  /// Starts carrying events of a type. Make one bridge for each type and pair of centers.
  public init<E: BridgedEvent>(
    _ type: E.Type, center: EventCenter = .default, notifications: NotificationCenter = .default,
    directions: Directions = .both, file: StaticString = #fileID, line: UInt = #line
  ) {
    let origin = "\(ObjectIdentifier(center)) \(ObjectIdentifier(type))"
    var outgoing: EventToken?
    if directions.contains(.toNotifications) {
      outgoing = center.observe(
        type, named: "NotificationCenter", file: file, line: line
      ) { event, sender in
        var userInfo = event.userInfo
        userInfo[Self.originKey] = origin
        notifications.post(name: E.notificationName, object: sender, userInfo: userInfo)
      }
    }
    self.notifications = notifications
    self.outgoing = outgoing

    guard directions.contains(.toEvents) else { return }
    let observer = notifications.addObserver(forName: E.notificationName, object: nil, queue: nil) {
      [weak center, outgoing] notification in
      guard notification.userInfo?[Self.originKey] as? String != origin,
        let event = E(notification: notification)
      else { return }
      center?.post(event, from: notification.sender, skipping: outgoing, file: file, line: line)
    }
    incoming.exchange(observer)
  }

  deinit { cancel() }

  /// Stops carrying, both ways.
  public func cancel() {
    outgoing?.cancel()
    if let observer = incoming.exchange(nil) { notifications.removeObserver(observer) }
  }
}

extension Notification {
  /// The `object`, unless it is a value, which has no identity to observe.
  fileprivate var sender: AnyObject? {
    object.flatMap { type(of: $0) is AnyClass ? $0 as AnyObject : nil }
  }
}
