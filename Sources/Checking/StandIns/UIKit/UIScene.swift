import StandInFoundation

/// A scene, which follows the app's state.
@preconcurrency @MainActor
public class UIScene: NSObject {
  /// Whether a scene is in front.
  public enum ActivationState: Sendable {
    case unattached, foregroundActive, foregroundInactive, background
  }

  public nonisolated static let willEnterForegroundNotification: Notification.Name =
    AppLifeCycle.notification("UISceneWillEnterForeground")
  public nonisolated static let didActivateNotification: Notification.Name =
    AppLifeCycle.notification("UISceneDidActivate")
  public nonisolated static let willDeactivateNotification: Notification.Name =
    AppLifeCycle.notification("UISceneWillDeactivate")
  public nonisolated static let didEnterBackgroundNotification: Notification.Name =
    AppLifeCycle.notification("UISceneDidEnterBackground")

  public var activationState: ActivationState {
    switch AppLifeCycle.state {
    case .active: .foregroundActive
    case .inactive: .foregroundInactive
    case .background: .background
    }
  }
}

/// The scene that apps look up to show StoreKit's sheets in.
@preconcurrency @MainActor
public final class UIWindowScene: UIScene {
  public private(set) lazy var windows: [UIWindow] = [UIWindow(windowScene: self)]

  public var keyWindow: UIWindow? { windows.first }
}

/// A window with nothing in it.
@preconcurrency @MainActor
public final class UIWindow: NSObject {
  public weak var windowScene: UIWindowScene?
  public var rootViewController: UIViewController? = UIViewController()

  public init(windowScene: UIWindowScene) { self.windowScene = windowScene }

  public var isKeyWindow: Bool { windowScene?.keyWindow === self }
}
