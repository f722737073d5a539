import Foundation

/// A kind of time to measure.
public enum Stopwatch: Sendable {
  /// The processor time of the calling thread, which other programs on the machine disturb least.
  case thread
  /// The processor time of all threads, for work that moves between them.
  case process
  /// Elapsed time, for work that waits on a disk, a socket or another process.
  case wall

  /// The time now in nanoseconds, from an arbitrary start.
  public var now: Double {
    var time = timespec()
    switch self {
    case .thread: clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
    case .process: clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
    case .wall: clock_gettime(CLOCK_MONOTONIC, &time)
    }
    return Double(time.tv_sec) * 1e9 + Double(time.tv_nsec)
  }

  /// The nanoseconds that `body` takes.
  public func time(_ body: () throws -> Void) rethrows -> Double {
    let start = now
    try body()
    return now - start
  }

  /// The nanoseconds that `body` takes. Async work changes threads, so avoid ``thread``.
  public nonisolated(nonsending) func time(
    _ body: nonisolated(nonsending) () async throws -> Void
  ) async rethrows -> Double {
    let start = now
    try await body()
    return now - start
  }

  /// The nanoseconds that one call of `body` takes, averaged over `count` calls.
  @inlinable
  public func timeEach(of count: Int, _ body: (Int) throws -> Void) rethrows -> Double {
    try time { for index in 0..<count { try body(index) } } / Double(count)
  }
}

/// Keeps the optimizer from removing the work that made `value`.
@inline(never) @_optimize(none)
public func keep<Value>(_ value: Value) {}
