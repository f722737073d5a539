// Apple chose these names.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import StandInCombine

extension NotificationCenter {
  /// Notifications for a loop, from the time that it starts.
  public typealias Notifications = AsyncPublisher<Publisher>

  public func notifications(named name: Notification.Name, object: AnyObject? = nil)
    -> Notifications
  {
    publisher(for: name, object: object).values
  }
}

extension Notification.Name {
  public static let NSSystemClockDidChange: Self = Self("NSSystemClockDidChangeNotification")
}
