import Observation

/// A value that any thread may read, change and observe.
///
/// ```swift
/// let count = LiveValue(0)
/// let token = count.observe { print($0) }  // 0
/// count.update { $0 += 1 }                 // 1
/// ```
///
/// An observer gets the current value and then every change, one at a time and in order. A change
/// can be read at once. If it is made while an earlier one is being delivered, by a handler or by
/// another thread, the thread that is delivering delivers it next.
///
/// Freeing a live value ends its observations and streams.
public final class LiveValue<Value: Sendable>: LiveSource, Observable {
  @usableFromInline let cell: LiveCell<Value>

  /// Creates a live value.
  ///
  /// - Parameters:
  ///   - value: The first value.
  ///   - center: Traces its changes, and settles its observers on actors and its async handlers.
  ///   - name: What a trace calls it. The default is the name of its type.
  ///   - file: The caller's file.
  ///   - line: The caller's line.
  public init(
    _ value: Value, center: EventCenter = .default, named name: String? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    cell = LiveCell(value, center: center, name: name, file: file, line: line)
  }

  deinit { cell.close() }

  /// The current value. Observation tracks a read of it.
  ///
  /// `value += 1` is a read and then a change, so with several threads use ``update(file:line:_:)``.
  @inlinable
  public var value: Value {
    get { cell.read() }
    set { cell.update(file: cell.origin.file, line: cell.origin.line) { $0 = newValue } }
  }

  /// Changes the value in one atomic step, and returns what `body` returns.
  ///
  /// `body` changes a copy, so an error leaves the value as it was. Other updates of this value wait
  /// for `body`, so keep it brief. It may read any live value, but should not change one, or post.
  @inlinable @discardableResult
  public func update<Result, Failure>(
    file: StaticString = #fileID, line: UInt = #line,
    _ body: (inout Value) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    try cell.update(file: file, line: line, body)
  }

  /// The current value and then every change, as a pipeline.
  public var pipeline: Pipeline<Value> { cell.pipeline }

  /// The same value, for those who may observe it but not change it.
  public var readOnly: DerivedValue<Value> { DerivedValue(cell) }
}

extension LiveCell where Value: Sendable {
  var pipeline: Pipeline<Value> { Pipeline(center: center) { self.connect($0, $1) } }
}
