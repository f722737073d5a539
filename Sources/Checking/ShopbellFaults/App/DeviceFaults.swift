import ShopbellSimulator
import ShopbellStore
import Synchronization

package typealias CrashPoint = AppAction.CrashPoint

/// The trouble that is set to happen on a device. It outlasts a launch.
package final class DeviceFaults: Sendable {
  package struct State {
    /// The crash comes the `count`th time that the app passes the point.
    package var crash: (point: CrashPoint, count: Int)?
    package var isStorageFailing: Bool = false
    package var network: AppAction.Network = .normal
    package var order: Int = 0
    var holdsDeliveries: Bool = false
    var echoesResult: Bool = false

    /// Takes in a step that neither the app nor the store notices yet, and answers false to others.
    mutating func prepare(_ step: AppAction) -> Bool {
      switch step {
      case .crash(let point, let count): crash = (point, count)
      case .failStorage, .fixStorage: isStorageFailing = step == .failStorage
      case .holdDeliveries: holdsDeliveries = true
      case .echoResult: echoesResult = true
      case .order(let seed): order = seed
      case .network(let condition):
        network = condition
        // The judge must look at once, to know that there was an outage.
        return false
      default: return false
      }
      return true
    }
  }

  package let state: Mutex<State> = Mutex(State())
  /// The trouble that the app has in fact met.
  package let topicsMet: Mutex<Set<Topic>> = Mutex([])

  package func note(_ topic: Topic) { topicsMet.withLock { _ = $0.insert(topic) } }

  func isFatal(_ point: CrashPoint) -> Bool {
    state.withLock { state in
      guard let crash = state.crash, crash.point == point else { return false }
      state.crash = crash.count > 1 ? (point, crash.count - 1) : nil
      return crash.count == 1
    }
  }
}

/// The life of one launch.
package final class AppProcess: Sendable {
  package let faults: DeviceFaults
  private let hasEnded = Atomic(false)
  private let lostWrite = Atomic(false)

  init(faults: DeviceFaults) { self.faults = faults }

  package var isAlive: Bool { !hasEnded.load(ordering: .acquiring) }
  var hasLostWrite: Bool { lostWrite.load(ordering: .acquiring) }
  /// An app that could not save is excused until its next launch.
  package var isSound: Bool { isAlive && !hasLostWrite }

  package func end() { hasEnded.store(true, ordering: .releasing) }

  /// Throws if the app has crashed, or is set to crash at this point.
  package func pass(_ point: CrashPoint? = nil) throws {
    if isAlive, let point, faults.isFatal(point) {
      faults.note(.crash)
      end()
    }
    guard isAlive else { throw PaymentError(.system, "the app has crashed") }
  }

  package func checkStorage() throws {
    guard faults.state.withLock({ $0.isStorageFailing }) else { return }
    faults.note(.failingStorage)
    lostWrite.store(true, ordering: .releasing)
    throw PaymentError(.system, "the disk is full")
  }
}
