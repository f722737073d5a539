import Synchronization

/// Collects what handlers saw, from any thread.
public final class Recorder<Value: Sendable>: Sendable {
  private let storage = Mutex<[Value]>([])

  /// Creates an empty recorder.
  public init() {}

  /// All that was added, in order.
  public var values: [Value] { storage.withLock { $0 } }

  /// Adds a value.
  public func add(_ value: Value) { storage.withLock { $0.append(value) } }
}
