@_exported import StandInFoundation

/// The app, with one scene that has one window.
@preconcurrency @MainActor
public final class UIApplication: NSObject {
  public typealias State = AppLifeCycle.State

  /// An option for opening a URL.
  public enum OpenExternalURLOptionsKey: Sendable { case universalLinksOnly }

  public static let shared: UIApplication = UIApplication()
  public nonisolated static let openSettingsURLString: String = "app-settings:"

  public nonisolated static let didFinishLaunchingNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationDidFinishLaunching")
  public nonisolated static let willEnterForegroundNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationWillEnterForeground")
  public nonisolated static let didBecomeActiveNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationDidBecomeActive")
  public nonisolated static let willResignActiveNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationWillResignActive")
  public nonisolated static let didEnterBackgroundNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationDidEnterBackground")
  public nonisolated static let willTerminateNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationWillTerminate")
  public nonisolated static let significantTimeChangeNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationSignificantTimeChange")
  public nonisolated static let didReceiveMemoryWarningNotification: Notification.Name =
    AppLifeCycle.notification("UIApplicationDidReceiveMemoryWarning")

  private let scene = UIWindowScene()
  private var backgroundTaskCount = 0

  /// The URLs that the app has asked to open. None is really opened.
  public private(set) var openedURLs: [URL] = []
  /// The background tasks that have begun and not ended. None expires.
  public private(set) var backgroundTasks: Set<UIBackgroundTaskIdentifier> = []
  public var isNetworkActivityIndicatorVisible: Bool = false
  public var isIdleTimerDisabled: Bool = false

  public var applicationState: State { AppLifeCycle.state }
  public var isProtectedDataAvailable: Bool { true }
  public var connectedScenes: Set<UIScene> { [scene] }
  public var windows: [UIWindow] { scene.windows }
  public var keyWindow: UIWindow? { scene.keyWindow }

  public nonisolated func canOpenURL(_ url: URL) -> Bool { url.scheme != nil }

  @preconcurrency
  public func open(
    _ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:],
    completionHandler: (@MainActor @Sendable (Bool) -> Void)? = nil
  ) {
    openedURLs.append(url)
    if let completionHandler { Task { completionHandler(canOpenURL(url)) } }
  }

  @discardableResult
  public func open(_ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:]) async -> Bool {
    openedURLs.append(url)
    return canOpenURL(url)
  }

  @preconcurrency
  public func beginBackgroundTask(
    withName name: String? = nil, expirationHandler: (@MainActor @Sendable () -> Void)? = nil
  ) -> UIBackgroundTaskIdentifier {
    backgroundTaskCount += 1
    return backgroundTasks.insert(.init(rawValue: backgroundTaskCount)).memberAfterInsert
  }

  public func endBackgroundTask(_ task: UIBackgroundTaskIdentifier) { backgroundTasks.remove(task) }
}

/// Names a task that goes on in the background.
public struct UIBackgroundTaskIdentifier: RawRepresentable, Hashable, Sendable {
  public static let invalid: Self = Self(rawValue: 0)

  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }
}
