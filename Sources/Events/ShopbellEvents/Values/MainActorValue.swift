import Observation

/// A live value for the main actor only, which therefore need not be `Sendable`.
///
/// ```swift
/// let draft = MainActorValue(Draft())
/// draft.observe(owner: editor) { editor, draft in editor.show(draft) }  // shows it now
/// ```
///
/// Its observers have run when a change returns, unless one of them made that change. Otherwise it
/// behaves as a ``LiveValue`` does.
@MainActor
public final class MainActorValue<Value>: Observable {
  private let cell: LiveCell<Value>
  /// The `LiveValue` that pipelines start from, because they may be observed from any thread.
  private var copy: (any Sendable)?

  /// Creates a value. A trace of `center` shows its changes under its `name`.
  public init(
    _ value: Value, center: EventCenter = .default, named name: String? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    cell = LiveCell(value, center: center, name: name, file: file, line: line)
  }

  deinit { cell.close() }

  /// The current value. Observation tracks a read of it.
  public var value: Value {
    get { cell.read() }
    set { cell.update(file: cell.origin.file, line: cell.origin.line) { $0 = newValue } }
  }

  /// Makes any number of edits as one change, and returns what `body` returns.
  @discardableResult
  public func update<Result, Failure>(
    file: StaticString = #fileID, line: UInt = #line,
    _ body: (inout Value) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    try cell.update(file: file, line: line, body)
  }

  /// Calls `handler` with the current value and then with every change, until the token is dropped
  /// or cancelled.
  public func observe(
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @MainActor (Value) -> Void
  ) -> EventToken {
    let connection = Connection(name, file, line)
    cell.connect(connection) { value in connection.call { handler(value) } }
    return EventToken(connection, outlivesToken: false)
  }

  /// Calls `handler` with the current value and then with every change, until `owner` is freed or
  /// the token is cancelled. The owner is held weakly, and the token may be dropped.
  @discardableResult
  public func observe<Owner: AnyObject>(
    owner: Owner, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @MainActor (Owner, Value) -> Void
  ) -> EventToken {
    let connection = Connection(owner: owner, name, file, line)
    cell.connect(connection) { value in
      guard let owner = connection.findOwner(as: Owner.self) else { return }
      connection.call { handler(owner, value) }
    }
    return EventToken(connection, outlivesToken: true)
  }
}

extension MainActorValue where Value: Sendable {
  /// The current value and then every change, as a pipeline.
  public var pipeline: Pipeline<Value> {
    let live = copy as? LiveValue<Value> ?? makeCopy()
    return Pipeline(center: cell.center, connect: live.pipeline.connect)
  }

  private func makeCopy() -> LiveValue<Value> {
    let live = LiveValue(value, center: untracedCenter)
    copy = live
    observe(owner: live, named: "Pipelines") { live, value in live.value = value }
    return live
  }
}

/// The center of the copies, so that a trace shows each change once.
private let untracedCenter = EventCenter()
