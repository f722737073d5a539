import ShopbellEvents
import ShopbellFaults

/// Gives a backend that works through a queue the time that it needs, and any other very little.
///
/// Until one fault has outlasted the limit, every wrong answer gets all of it. So a backend that is
/// never slower than the limit passes, and a faulty one does not cost the limit at each replay.
final class Patience: Sendable {
  private struct Experience {
    /// How long each wrong answer that came right took to do so.
    var lags: [Duration] = []
    var faults: [Violation] = []
  }

  let limit: Duration
  private let experience: Locked<Experience> = Locked(Experience())

  init(limit: Duration) { self.limit = limit }

  /// Nil if the backend has always been right at once.
  var usualLag: Duration? {
    experience.withLock { $0.lags.isEmpty ? nil : $0.lags.sorted()[$0.lags.count / 2] }
  }

  /// Looks again and again, and returns what is still wrong when the time is up.
  func lastingViolation(_ look: () async throws -> Violation?) async throws -> Violation? {
    let start = ContinuousClock.now
    var found = try await look()
    guard found != nil else { return nil }
    while let violation = found {
      let waited = start.duration(to: .now)
      guard waited < allowance(for: violation) else {
        experience.withLock {
          if !$0.faults.contains(where: violation.isLike) { $0.faults += [violation] }
        }
        return violation
      }
      try await Task.sleep(for: waited / 4 + .milliseconds(2))
      found = try await look()
    }
    experience.withLock { $0.lags.append(start.duration(to: .now)) }
    return nil
  }

  /// Waits for work whose end does not show, and answers whether the backend needs that.
  @discardableResult
  func letQueueDrain(jobs: Int) async throws -> Bool {
    guard let usualLag else { return false }
    try await Task.sleep(for: min(usualLag * (jobs + 1), limit))
    return true
  }

  private func allowance(for violation: Violation) -> Duration {
    experience.withLock { known in
      guard !known.faults.isEmpty else { return limit }
      let least = known.faults.contains(where: violation.isLike) ? .zero : limit / 20
      return min(max(least, (known.lags.max() ?? .zero) * 2), limit)
    }
  }
}
