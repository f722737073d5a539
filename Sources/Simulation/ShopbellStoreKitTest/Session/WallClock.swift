import Foundation
import ShopbellSimulator

/// Keeps a store at the real time for as long as it lives, since apps compare dates with `Date()`.
final class WallClock: Sendable {
  private let simulator: StoreSimulator
  private let ticking: Task<Void, any Error>

  init(moving simulator: StoreSimulator) {
    self.simulator = simulator
    ticking = Task {
      while true {
        // A store counts whole seconds.
        let fraction = Date().timeIntervalSince1970.truncatingRemainder(dividingBy: 1)
        try await Task.sleep(for: .seconds(1 - fraction))
        Self.catchUp(simulator)
      }
    }
  }

  deinit { ticking.cancel() }

  /// Blocks until the second of a date is over, if that is the present one.
  func waitOutSecond(of date: Date) {
    if date <= Date() { Thread.sleep(until: date + 1) }
    Self.catchUp(simulator)
  }

  private static func catchUp(_ simulator: StoreSimulator) {
    // It refuses if the test has moved the store into the future, where the store then waits.
    try? simulator.perform(.advance(to: Date()))
  }
}
