import StandInFoundation

/// A source of haptics. Nothing vibrates, so it counts them.
@preconcurrency @MainActor
public class UIFeedbackGenerator: NSObject {
  /// How many haptics the app has asked of it.
  public fileprivate(set) var playCount: Int = 0

  /// There is no engine to warm up.
  public func prepare() {}
}

/// Haptics for an outcome.
@preconcurrency @MainActor
public final class UINotificationFeedbackGenerator: UIFeedbackGenerator {
  /// The outcome.
  public enum FeedbackType: Int, Sendable { case success, warning, error }

  public func notificationOccurred(_ type: FeedbackType) { playCount += 1 }
}

/// Haptics for a tap.
@preconcurrency @MainActor
public final class UIImpactFeedbackGenerator: UIFeedbackGenerator {
  /// The weight of the tap.
  public enum FeedbackStyle: Int, Sendable { case light, medium, heavy, soft, rigid }

  public let style: FeedbackStyle

  public init(style: FeedbackStyle = .medium) { self.style = style }

  public func impactOccurred(intensity: CGFloat = 1) { playCount += 1 }
}

/// Haptics for a change of selection.
@preconcurrency @MainActor
public final class UISelectionFeedbackGenerator: UIFeedbackGenerator {
  public func selectionChanged() { playCount += 1 }
}
