import Foundation
import ShopbellSimulator
import ShopbellStore

/// All that an app gets from a ``FaultSearch`` when it starts.
///
/// After a crash the backend and the disk of that launch refuse everything, so whatever the old
/// app goes on to do has no effect, as if its process were gone.
public struct AppLaunch: Sendable {
  /// The store, to give to a `PaymentQueue`.
  public let backend: any StoreBackend
  /// The only storage that outlives this launch.
  public let disk: SimulatedDisk
  /// The user who is signed in. Only a ``SignInDriver`` needs it.
  public let user: UUID

  package let device: SimulatedDevice

  /// The store's time, to use in place of `Date()`.
  public var clock: any StoreClock {
    LaunchClock(base: device.simulator.clock, process: disk.process)
  }
  /// A verifier that accepts this store's transactions.
  public var verifier: any PayloadVerifier {
    LocalTestingVerifier(bundleId: device.simulator.bundleId)
  }
}

/// The store's clock, whose alarms die with the launch that set them.
private struct LaunchClock: StoreClock {
  let base: any StoreClock
  let process: AppProcess

  var now: Date { base.now }

  func wake(at date: Date, _ action: @escaping @Sendable () -> Void) -> CancelToken {
    base.wake(at: date) { [process] in if process.isAlive { action() } }
  }
}
