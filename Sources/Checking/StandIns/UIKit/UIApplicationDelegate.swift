import StandInFoundation

/// The usual base class of an app's delegate.
@preconcurrency @MainActor
open class UIResponder: NSObject {}

/// An app's delegate. A driver makes it, and calls the methods in which it sets up purchases.
@preconcurrency @MainActor
public protocol UIApplicationDelegate: NSObjectProtocol {}

extension UIApplication {
  /// Why the app was launched.
  public struct LaunchOptionsKey: RawRepresentable, Hashable, Sendable {
    public static let url: LaunchOptionsKey = LaunchOptionsKey(
      rawValue: "UIApplicationLaunchOptionsURLKey")

    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }
  }
}
