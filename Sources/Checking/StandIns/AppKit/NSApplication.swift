// Apple chose these names.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

@_exported import StandInFoundation

/// The app, with one window.
@preconcurrency @MainActor
public final class NSApplication: NSObject {
  public static let shared: NSApplication = NSApplication()

  public nonisolated static let didFinishLaunchingNotification: Notification.Name =
    AppLifeCycle.notification("NSApplicationDidFinishLaunching")
  public nonisolated static let willBecomeActiveNotification: Notification.Name =
    AppLifeCycle.notification("NSApplicationWillBecomeActive")
  public nonisolated static let didBecomeActiveNotification: Notification.Name =
    AppLifeCycle.notification("NSApplicationDidBecomeActive")
  public nonisolated static let willResignActiveNotification: Notification.Name =
    AppLifeCycle.notification("NSApplicationWillResignActive")
  public nonisolated static let didResignActiveNotification: Notification.Name =
    AppLifeCycle.notification("NSApplicationDidResignActive")
  public nonisolated static let willTerminateNotification: Notification.Name =
    AppLifeCycle.notification("NSApplicationWillTerminate")

  public let windows: [NSWindow] = [NSWindow()]

  public var isActive: Bool { AppLifeCycle.state == .active }
  public var keyWindow: NSWindow? { windows.first }
  public var mainWindow: NSWindow? { windows.first }
}

@preconcurrency @MainActor
public var NSApp: NSApplication! { .shared }

/// A window with nothing in it.
@preconcurrency @MainActor
public final class NSWindow: NSObject {
  public var contentViewController: NSViewController? = NSViewController()
}

/// What StoreKit's sheets are shown over. It has no view.
@preconcurrency @MainActor
open class NSViewController: NSObject {}
