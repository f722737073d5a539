/// A clock for tests, whose time passes only when it is told to.
///
/// ```swift
/// let clock = SteppedClock()
/// let token = query.debounce(for: .seconds(1), clock: clock).observe { search($0) }
/// query.value = "dusk"
/// await clock.advance(by: .seconds(1))  // searches, and takes no real time
/// ```
public final class SteppedClock: Clock, Sendable {
  /// A moment on a stepped clock.
  public struct Instant: InstantProtocol {
    /// How long after the clock's start it is.
    public let offset: Duration

    /// The moment that is `offset` after a clock's start.
    public init(offset: Duration = .zero) { self.offset = offset }

    /// The moment that is `duration` later.
    public func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }

    /// How much later `other` is.
    public func duration(to other: Instant) -> Duration { other.offset - offset }

    /// Whether `left` is the earlier.
    public static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
  }

  private struct Timer {
    let id: Int
    let deadline: Instant
    let fire: @Sendable () -> Void
  }

  private struct State {
    var now = Instant()
    /// The next to fire is the last. Timers with one deadline fire in the order of setting.
    var timers: [Timer] = []
    var lastID = 0
    var watchers: [WakeUp] = []
  }

  private let state = Locked(State())

  /// Creates a clock that stands at its start.
  public init() {}

  /// The time that the clock has been advanced to.
  public var now: Instant { state.withLock { $0.now } }

  /// Zero: the clock is exact.
  public var minimumResolution: Duration { .zero }

  /// How many sleeping tasks and steps of pipelines are waiting for a later time.
  public var timerCount: Int { state.withLock { $0.timers.count } }

  /// Lets pending work reach its timers, and then moves time on. It stops at each timer on the way,
  /// and lets what that wakes run until it waits again.
  ///
  /// That is exact for pipelines, for observers on actors and for async handlers. The main actor and
  /// tasks of your own cannot be seen, and get 20 turns at each stop: to be sure that one is asleep,
  /// call ``waitForTimers(count:)`` first. The main thread must not be blocked.
  ///
  /// - Precondition: `duration` is not negative.
  public func advance(by duration: Duration) async {
    require(
      duration >= .zero, "A SteppedClock cannot go back, but was advanced by \(duration)")
    let end = now.advanced(by: duration)
    await PendingWork.letRunnableWorkRun()
    while let timer = moveToNextTimer(until: end) {
      timer.fire()
      await PendingWork.letRunnableWorkRun()
    }
  }

  /// Returns once at least `count` timers are waiting, or the task is cancelled.
  public func waitForTimers(count: Int = 1) async {
    while !Task.isCancelled {
      let wakeUp = WakeUp()
      let isReached = state.withLock { state in
        if state.timers.count < count { state.watchers.append(wakeUp) }
        return state.timers.count >= count
      }
      if isReached { return }
      await wakeUp.wait()
    }
  }

  /// Returns once the clock has been advanced to `deadline`.
  ///
  /// - Throws: `CancellationError` if the task is cancelled first.
  public func sleep(until deadline: Instant, tolerance: Duration? = nil) async throws {
    try Task.checkCancellation()
    let (wakeUp, progress) = (WakeUp(), HandlerProgress.current)
    // From the moment that it is woken until it has a thread, the sleeper is runnable work.
    let wake: @Sendable () -> Void = {
      PendingWork.runnable.begin()
      progress?.wake()
      wakeUp.send()
    }
    guard let id = setTimer(at: deadline, whenSet: { progress?.fallAsleep() }, fire: wake) else {
      return
    }
    await withTaskCancellationHandler {
      await wakeUp.waitIgnoringCancellation()
    } onCancel: {
      if cancelTimer(id) { wake() }
    }
    PendingWork.runnable.end()
    try Task.checkCancellation()
  }

  /// Returns the timer's id, or `nil` if its time has come already. `whenSet` runs under the lock,
  /// so that nobody can fire the timer before it.
  func setTimer(
    at deadline: Instant, whenSet: () -> Void = {}, fire: @escaping @Sendable () -> Void
  ) -> Int? {
    let (id, watchers): (Int?, [WakeUp]) = state.withLock { state in
      guard deadline > state.now else { return (nil, []) }
      state.lastID += 1
      let later = state.timers.lastIndex { $0.deadline > deadline }
      state.timers.insert(
        Timer(id: state.lastID, deadline: deadline, fire: fire), at: later.map { $0 + 1 } ?? 0)
      whenSet()
      return (state.lastID, exchange(&state.watchers, with: []))
    }
    for watcher in watchers { watcher.send() }
    return id
  }

  /// Returns whether the timer was still waiting.
  @discardableResult
  func cancelTimer(_ id: Int) -> Bool {
    let removed = state.withLock { state in
      state.timers.lastIndex { $0.id == id }.map { state.timers.remove(at: $0) }
    }
    return removed != nil
  }

  private func moveToNextTimer(until end: Instant) -> Timer? {
    state.withLock { state in
      let isDue = state.timers.last.map { $0.deadline <= end } ?? false
      let timer = isDue ? state.timers.popLast() : nil
      state.now = max(state.now, timer?.deadline ?? end)
      return timer
    }
  }
}
