import ShopbellSimulator
import ShopbellStore
import Synchronization

typealias CrashPoint = AppAction.CrashPoint

/// The trouble that is set to happen on a device. It outlasts a launch.
final class DeviceFaults: Sendable {
  struct State {
    /// The crash comes the `count`th time that the app passes the point.
    var crash: (point: CrashPoint, count: Int)?
    var isStorageFailing = false
    var holdsDeliveries = false
  }

  let state: Mutex<State> = Mutex(State())

  func isFatal(_ point: CrashPoint) -> Bool {
    state.withLock { state in
      guard let crash = state.crash, crash.point == point else { return false }
      state.crash = crash.count > 1 ? (point, crash.count - 1) : nil
      return crash.count == 1
    }
  }
}

/// The life of one launch.
final class AppProcess: Sendable {
  let faults: DeviceFaults
  private let hasEnded = Atomic(false)
  private let lostWrite = Atomic(false)

  init(faults: DeviceFaults) { self.faults = faults }

  var isAlive: Bool { !hasEnded.load(ordering: .acquiring) }
  var hasLostWrite: Bool { lostWrite.load(ordering: .acquiring) }

  func end() { hasEnded.store(true, ordering: .releasing) }

  /// Throws if the app has crashed, or is set to crash at this point.
  func pass(_ point: CrashPoint? = nil) throws {
    if isAlive, let point, faults.isFatal(point) { end() }
    guard isAlive else { throw PaymentError(.system, "the app has crashed") }
  }

  func checkStorage() throws {
    guard faults.state.withLock({ $0.isStorageFailing }) else { return }
    lostWrite.store(true, ordering: .releasing)
    throw PaymentError(.system, "the disk is full")
  }
}
