/// A value that follows from live values, and can be read and observed but not changed.
///
/// ```swift
/// let (price, quantity) = (LiveValue(3), LiveValue(2))
/// let total = price.combineLatest(quantity).map { $0 * $1 }
/// print(total.value)  // 6
/// ```
///
/// It stores nothing: it is worked out from one reading of each live value that it comes from. So
/// it is never out of date, and never mixes one live value's old state with its new.
public struct DerivedValue<Value: Sendable>: LiveSource {
  typealias Readings = [ObjectIdentifier: any Sendable]

  let roots: [LiveRoot]
  let compute: @Sendable (Readings) -> Value

  /// The current value and then every change, as a pipeline.
  public let pipeline: Pipeline<Value>

  init(
    roots: [LiveRoot], pipeline: Pipeline<Value>, compute: @escaping @Sendable (Readings) -> Value
  ) {
    self.roots = roots
    self.pipeline = pipeline
    self.compute = compute
  }

  init(_ cell: LiveCell<Value>) {
    let root = LiveRoot(cell)
    // The root's readings are this cell's values, and every reading has one for each root.
    self.init(roots: [root], pipeline: cell.pipeline) { $0[root.id]! as! Value }
  }

  /// A value that observes each of its roots once, however many ways lead to it.
  init(roots: [LiveRoot], center: CenterLink, compute: @escaping @Sendable (Readings) -> Value) {
    let pipeline = Pipeline<Value>(center: center) { connection, send in
      let step = StatefulStep<Readings, (id: ObjectIdentifier, value: any Sendable)>([:])
      for root in roots {
        root.changes.connect(connection) { value in
          step.receive((root.id, value)) { readings, change in
            readings[change.id] = change.value
            if readings.count == roots.count { send(compute(readings)) }
          }
        }
      }
    }
    self.init(roots: roots, pipeline: pipeline, compute: compute)
  }

  /// The current value. Observation tracks a read of it.
  public var value: Value {
    compute(Readings(uniqueKeysWithValues: roots.map { ($0.id, $0.read()) }))
  }

  /// The value itself.
  public var readOnly: DerivedValue<Value> { self }
}

/// A live value that others derive from, with its type left out.
struct LiveRoot {
  let id: ObjectIdentifier
  let read: @Sendable () -> any Sendable
  let changes: Pipeline<any Sendable>

  init<Value: Sendable>(_ cell: LiveCell<Value>) {
    id = ObjectIdentifier(cell)
    read = { cell.read() }
    changes = cell.pipeline.map { $0 }
  }
}
