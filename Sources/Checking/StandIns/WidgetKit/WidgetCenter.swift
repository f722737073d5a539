import ShopbellEvents
@_exported import StandInFoundation

/// Takes the app's requests to redraw its widgets, so that a driver can look at them.
public final class WidgetCenter: Sendable {
  public static let shared: WidgetCenter = WidgetCenter()

  private let kinds = Locked<[String?]>([])

  /// The kind that each request named, or nil where it was for all.
  public var reloadedKinds: [String?] { kinds.withLock { $0 } }

  public func reloadTimelines(ofKind kind: String) { kinds.withLock { $0.append(kind) } }

  public func reloadAllTimelines() { kinds.withLock { $0.append(nil) } }
}
