import Observation
import Synchronization

/// Tells Observation of a live value's reads and changes.
///
/// Telling it of a change costs more than all the rest of the change, so that waits until a read
/// has been tracked. Observation does not say when one is, but it then puts the key path into a
/// set, and this key path counts the times that it is hashed.
@usableFromInline
final class ValueTracking: Observable, Sendable {
  private struct Probe: Hashable {
    static let hashCount = Atomic<UInt>(0)

    func hash(into hasher: inout Hasher) { Self.hashCount.add(1, ordering: .relaxed) }
  }

  private static let keyPath: KeyPath<ValueTracking, Bool> & Sendable = \.[Probe()]

  private let registrar = ObservationRegistrar()
  #if canImport(Darwin)
    /// Here Observation comes with the system, and an update to that could end the hashing. Views
    /// would then go stale, so every change is told.
    private let isTracked = Atomic(true)
  #else
    private let isTracked = Atomic(false)
  #endif

  private subscript(_: Probe) -> Bool { true }

  @usableFromInline
  func noteRead() {
    let before = Probe.hashCount.load(ordering: .relaxed)
    registrar.access(self, keyPath: Self.keyPath)
    // Another thread's hashing may be taken for ours, which costs only time.
    if Probe.hashCount.load(ordering: .relaxed) != before {
      isTracked.store(true, ordering: .sequentiallyConsistent)
    }
  }

  /// Call this after the change, so that whoever is told and reads again gets the new value.
  @usableFromInline
  func noteChange() {
    guard isTracked.load(ordering: .sequentiallyConsistent) else { return }
    registrar.withMutation(of: self, keyPath: Self.keyPath) {}
  }
}
