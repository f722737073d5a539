/// How a change would be drawn. Nothing is drawn, so only its length is kept.
public struct Animation: Hashable, Sendable {
  private let seconds: Double

  public static let `default`: Self = Self(seconds: 0.35)
  public static let linear: Self = .default
  public static let easeIn: Self = .default
  public static let easeOut: Self = .default
  public static let easeInOut: Self = .default
  public static let spring: Self = .default
  public static let smooth: Self = .default
  public static let snappy: Self = .default
  public static let bouncy: Self = .default

  public static func linear(duration: Double) -> Self { Self(seconds: duration) }
  public static func easeIn(duration: Double) -> Self { Self(seconds: duration) }
  public static func easeOut(duration: Double) -> Self { Self(seconds: duration) }
  public static func easeInOut(duration: Double) -> Self { Self(seconds: duration) }
  public static func spring(duration: Double, bounce: Double = 0) -> Self {
    Self(seconds: duration)
  }

  public static func spring(
    response: Double = 0.5, dampingFraction: Double = 0.825, blendDuration: Double = 0
  ) -> Self {
    Self(seconds: response)
  }

  public func delay(_ delay: Double) -> Self { Self(seconds: seconds + delay) }
}

/// Makes the changes at once, as SwiftUI does. Only their drawing would take time.
@discardableResult
public func withAnimation<Result>(_ animation: Animation? = .default, _ body: () throws -> Result)
  rethrows -> Result
{
  try body()
}
