import Foundation

/// Something that runs work, now or later.
///
/// Every scheduler here is a dispatch queue underneath, because `check-app` controls those.
public protocol Scheduler {
  typealias SchedulerTimeType = SchedulerTime

  func schedule(_ action: @escaping () -> Void)
  func schedule(after delay: SchedulerTime.Stride, _ action: @escaping () -> Void)
}

/// The time of every scheduler.
public enum SchedulerTime {
  /// A length of time.
  public struct Stride: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, Hashable, Sendable {
    public let timeInterval: TimeInterval

    public init(_ seconds: TimeInterval) { timeInterval = seconds }
    public init(floatLiteral seconds: Double) { self.init(seconds) }
    public init(integerLiteral seconds: Int) { self.init(Double(seconds)) }

    public static func seconds(_ count: Double) -> Self { Self(count) }
    public static func seconds(_ count: Int) -> Self { Self(Double(count)) }
    public static func milliseconds(_ count: Int) -> Self { Self(Double(count) / 1e3) }
    public static func microseconds(_ count: Int) -> Self { Self(Double(count) / 1e6) }
    public static func nanoseconds(_ count: Int) -> Self { Self(Double(count) / 1e9) }
  }
}

extension DispatchQueue: Scheduler {
  public func schedule(_ action: @escaping () -> Void) {
    nonisolated(unsafe) let action = action
    async { action() }
  }

  public func schedule(after delay: SchedulerTime.Stride, _ action: @escaping () -> Void) {
    nonisolated(unsafe) let action = action
    asyncAfter(deadline: .now() + delay.timeInterval) { action() }
  }
}

/// A scheduler that stands for the main queue. Apps name no run loop or operation queue but that.
public protocol MainQueueScheduler: Scheduler {}

extension MainQueueScheduler {
  public func schedule(_ action: @escaping () -> Void) { DispatchQueue.main.schedule(action) }

  public func schedule(after delay: SchedulerTime.Stride, _ action: @escaping () -> Void) {
    DispatchQueue.main.schedule(after: delay, action)
  }
}

extension RunLoop: MainQueueScheduler {}
extension OperationQueue: MainQueueScheduler {}
