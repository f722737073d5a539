import Foundation
import ShopbellEvents

/// Moves the app between foreground and background, and posts what UIKit and AppKit would.
public enum AppLifeCycle {
  /// Whether the app is in front.
  public enum State: Int, Sendable {
    case active, inactive, background
  }

  private static let current = Locked(State.active)

  /// The state now. An app starts active.
  public static var state: State { current.withLock { $0 } }

  /// Announces that the app has launched and is active.
  @MainActor public static func finishLaunching() {
    enter(.inactive, "UIApplicationDidFinishLaunching", "NSApplicationDidFinishLaunching")
    becomeActive()
  }

  /// Sends the app to the background.
  @MainActor public static func enterBackground() {
    enter(.active, "UISceneWillDeactivate", "UIApplicationWillResignActive")
    enter(.active, "NSApplicationWillResignActive")
    enter(.inactive, "NSApplicationDidResignActive")
    enter(.background, "UISceneDidEnterBackground", "UIApplicationDidEnterBackground")
  }

  /// Brings the app back.
  @MainActor public static func enterForeground() {
    enter(.background, "UISceneWillEnterForeground", "UIApplicationWillEnterForeground")
    becomeActive()
  }

  @MainActor private static func becomeActive() {
    enter(.inactive, "NSApplicationWillBecomeActive")
    enter(.active, "UISceneDidActivate", "UIApplicationDidBecomeActive")
    enter(.active, "NSApplicationDidBecomeActive")
  }

  @MainActor private static func enter(_ state: State, _ events: String...) {
    current.exchange(state)
    for event in events { NotificationCenter.default.post(name: notification(event), object: nil) }
  }

  package static func notification(_ event: String) -> Notification.Name {
    Notification.Name(event + "Notification")
  }
}
