import Foundation

/// A source of calendar time, so that tests can pass in one that they move by hand.
public protocol StoreClock: Sendable {
  /// The current time.
  var now: Date { get }

  /// Calls `action` once, when ``now`` has reached `date`, unless the token is dropped first.
  /// A date that has already passed fires without delay.
  func wake(at date: Date, _ action: @escaping @Sendable () -> Void) -> CancelToken
}

/// The machine's own time.
public struct SystemClock: StoreClock {
  /// Makes a clock.
  public init() {}

  /// The machine's current time.
  public var now: Date { Date() }

  /// Calls `action` from a task of its own at `date`.
  public func wake(at date: Date, _ action: @escaping @Sendable () -> Void) -> CancelToken {
    let alarm = Task {
      // Short naps notice when somebody sets the machine's clock.
      while date > now {
        try await Task.sleep(for: .seconds(min(date.timeIntervalSince(now), 60)))
      }
      action()
    }
    return CancelToken { alarm.cancel() }
  }
}
