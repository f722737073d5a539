import ShopbellStore
import Synchronization

/// A moment at which an app can be made to crash.
enum CrashPoint: String, CaseIterable {
  case afterCharge = "after-charge"
  case beforeSave = "before-save"
  case afterSave = "after-save"
  case beforeFinish = "before-finish"
  case afterFinish = "after-finish"
}

/// The trouble that is set to happen on a device. It outlasts a launch.
final class Hazards: Sendable {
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
  let hazards: Hazards
  private let hasEnded = Atomic(false)
  private let lostWrite = Atomic(false)

  init(hazards: Hazards) { self.hazards = hazards }

  var isAlive: Bool { !hasEnded.load(ordering: .acquiring) }
  var hasLostWrite: Bool { lostWrite.load(ordering: .acquiring) }

  func end() { hasEnded.store(true, ordering: .releasing) }

  /// Throws if the app has crashed, or is set to crash at this point.
  func pass(_ point: CrashPoint? = nil) throws {
    if isAlive, let point, hazards.isFatal(point) { end() }
    guard isAlive else { throw PaymentError(.system, "the app has crashed") }
  }

  func checkStorage() throws {
    guard hazards.state.withLock({ $0.isStorageFailing }) else { return }
    lostWrite.store(true, ordering: .releasing)
    throw PaymentError(.system, "the disk is full")
  }
}
