import CLaunchHooks
import Foundation
import RandomKit
import ShopbellEvents

/// Runs all of a launch's tasks, blocks and timers on one thread, in an order that a seed decides
/// and by a clock that takes no time.
final class Scheduler: Sendable {
  /// Jobs in one lane keep their order and never overlap, except in `pool`.
  enum Lane: Hashable {
    case main, pool, updates
    case queue(UnsafeRawPointer)
  }

  private struct Job {
    let lane: Lane
    let body: () -> Void
    /// Of the jobs that may run, the lowest goes first.
    var rank: Int = 0
  }

  private struct State {
    var ready: [Job] = []
    /// Soonest first, in nanoseconds since 1970.
    var timers: [(due: Int64, job: Job)] = []
    /// The lanes whose jobs are on the stack. There are several only while one blocks.
    var busy: [Lane] = []
    var lastRank = 0
    var random: SplitMix64?
    var jobsAtThisInstant = 0
    var reportStuck: (String) -> Never = { fatalError($0) }

    /// Most jobs wait their turn, and a few wait far longer, which is what opens a race's window.
    mutating func makeReady(_ job: Job) {
      var job = job
      lastRank += 1
      let spread = random?.pick([1, 1, 1, 4, 4, 8, 16, 64]) ?? 1
      job.rank = lastRank + (random?.number(below: spread) ?? 0)
      ready.append(job)
    }

    mutating func takeNext(in only: Lane? = nil) -> Job? {
      var (closed, best) = (busy, Int?.none)
      for (index, job) in ready.enumerated() where only == nil || job.lane == only {
        if job.lane != .pool {
          if closed.contains(job.lane) { continue }
          closed.append(job.lane)
        }
        if best.map({ job.rank < ready[$0].rank }) ?? true { best = index }
        if random == nil { break }
      }
      return best.map { ready.remove(at: $0) }
    }
  }

  static let shared: Scheduler = Scheduler()
  private static let jobsPerInstantLimit: Int = 100_000
  private static let second: Double = 1e9

  private let state = Locked(State())
  private var clock: Int64 {
    get { current_launch_hooks().pointee.now }
    set { current_launch_hooks().pointee.now = newValue }
  }

  var now: Date { Date(timeIntervalSince1970: Double(clock) / Self.second) }
  var nextTimer: Date? {
    state.withLock { $0.timers.first }.map {
      Date(timeIntervalSince1970: Double($0.due) / Self.second)
    }
  }

  func whenStuck(_ reportStuck: @escaping (String) -> Never) {
    state.withLock { $0.reportStuck = reportStuck }
  }

  /// Drops what has yet to run, and hands the clock back to the system.
  func reset() {
    state.exchange(State())
    clock = 0
  }

  /// Each command starts the seed afresh, so that taking a step out of a scenario leaves the order
  /// in the others as it was.
  func restartOrder(seed: Int) {
    state.withLock { state in
      state.random = seed == 0 ? nil : SplitMix64(seed: UInt64(seed))
      state.jobsAtThisInstant = 0
    }
  }

  /// Timers that are passed over fire once, late, as they do when a suspended app resumes.
  func moveClock(forwardTo date: Date) { clock = max(clock, Self.nanoseconds(date)) }

  // MARK: Adding

  func add(to lane: Lane, _ body: @escaping () -> Void) {
    state.withLock { $0.makeReady(Job(lane: lane, body: body)) }
  }

  func add(to lane: Lane, after seconds: Double, _ body: @escaping () -> Void) {
    // A century is as good as for ever, and cannot overflow.
    let due = clock + Int64(min(max(seconds, 0), 3e9) * Self.second)
    state.withLock { state in
      let place = state.timers.lastIndex { $0.due <= due }.map { $0 + 1 } ?? 0
      state.timers.insert((due, Job(lane: lane, body: body)), at: place)
    }
  }

  // MARK: Running

  /// Runs jobs, and timers up to a date, until none is left or `isDone` holds between two timers.
  func run(until end: Date, or isDone: () -> Bool = { false }) {
    repeat {
      releaseDueTimers()
      while runOne() {}
    } while !isDone() && moveToNextTimer(by: end)
  }

  /// Runs other jobs while one blocks, since they have no other thread to run on.
  ///
  /// - Returns: False if the time ran out.
  func block(forAtMost seconds: Double?, until isDone: () -> Bool) -> Bool {
    let end = now + (seconds ?? 600)
    while !isDone() {
      releaseDueTimers()
      if runOne() || moveToNextTimer(by: end) { continue }
      if seconds == nil { stuck("it waits for a semaphore or a group that nothing can signal") }
      moveClock(forwardTo: end)
      return false
    }
    return true
  }

  /// Runs `body` in a lane now, after the jobs that were waiting there.
  func runNow(in lane: Lane, _ body: () -> Void) {
    let waiting = lane == .pool ? 0 : state.withLock { $0.ready.count { $0.lane == lane } }
    for _ in 0..<waiting { _ = runOne(in: lane) }
    occupy(lane, body)
  }

  private func runOne(in lane: Lane? = nil) -> Bool {
    let (job, count) = state.withLock { state in
      state.jobsAtThisInstant += 1
      return (state.takeNext(in: lane), state.jobsAtThisInstant)
    }
    guard let job else { return false }
    if count > Self.jobsPerInstantLimit { stuck("its tasks keep running, and never sleep") }
    occupy(job.lane, job.body)
    return true
  }

  private func occupy(_ lane: Lane, _ body: () -> Void) {
    state.withLock { $0.busy.append(lane) }
    body()
    state.withLock { _ = $0.busy.popLast() }
  }

  private func releaseDueTimers() {
    state.withLock { state in
      while let first = state.timers.first, first.due <= clock {
        state.makeReady(state.timers.removeFirst().job)
      }
    }
  }

  private func moveToNextTimer(by end: Date) -> Bool {
    state.withLock { state in
      guard let due = state.timers.first?.due, due <= max(Self.nanoseconds(end), clock) else {
        return false
      }
      if due > clock { (clock, state.jobsAtThisInstant) = (due, 0) }
      return true
    }
  }

  private func stuck(_ how: String) -> Never { state.withLock { $0.reportStuck }(how) }

  private static func nanoseconds(_ date: Date) -> Int64 {
    // Rounding to a microsecond undoes what a `Date` loses. The limit is in the year 2255.
    Int64(min(date.timeIntervalSince1970 * 1e6, 9e15).rounded()) * 1000
  }
}
