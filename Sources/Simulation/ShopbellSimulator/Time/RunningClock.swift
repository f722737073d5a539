import Foundation
import ShopbellStore
import Synchronization

/// Moves the simulated clock in step with a real one, while a `run-clock` action is in force.
final class RunningClock: Sendable {
  /// Advances by so many simulated seconds, and answers whether the clock can go on.
  typealias Step = @Sendable (Int) -> Bool

  private struct Run {
    let start: Date
    /// Simulated seconds per real second.
    let speed: Double
    let step: Step
    var secondsMoved = 0
  }

  private struct State {
    /// Counts starts and stops, so that a tick from an earlier run does nothing.
    var generation = 0
    var alarm: CancelToken?
  }

  private static let tickLength: TimeInterval = 0.1

  private let realClock: any StoreClock
  private let state = Mutex(State())

  init(realClock: any StoreClock) { self.realClock = realClock }

  /// Runs so that 30 simulated days take `monthLength`, or with nil at the speed of real time.
  func start(monthLength: Duration?, step: @escaping Step) {
    let speed = monthLength.map { Duration.seconds(30 * TimeInterval.day) / $0 } ?? 1
    wait(for: Run(start: realClock.now, speed: speed, step: step), generation: stop())
  }

  @discardableResult
  func stop() -> Int {
    let (generation, alarm) = state.withLock { state in
      state.generation += 1
      return (state.generation, state.alarm.take())
    }
    alarm?.cancel()
    return generation
  }

  private func wait(for run: Run, generation: Int) {
    let alarm = realClock.wake(at: realClock.now + Self.tickLength) { [weak self] in
      self?.tick(run, generation: generation)
    }
    _ = state.withLock { $0.generation == generation ? exchange(&$0.alarm, with: alarm) : nil }
  }

  private func tick(_ run: Run, generation: Int) {
    guard state.withLock({ $0.generation == generation }) else { return }
    var run = run
    let owed = Int(realClock.now.timeIntervalSince(run.start) * run.speed) - run.secondsMoved
    if owed > 0 {
      guard run.step(owed) else { return }
      run.secondsMoved += owed
    }
    wait(for: run, generation: generation)
  }
}
