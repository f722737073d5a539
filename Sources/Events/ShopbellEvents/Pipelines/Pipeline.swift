/// A source of values and the steps that they go through.
///
/// ```swift
/// let token = center.events(of: Typed.self).map(\.text).removeDuplicates()
///   .debounce(for: .milliseconds(300))
///   .observe { search($0) }
/// ```
///
/// A pipeline is a description, and does nothing until it is given an ending such as
/// ``PipelineSource/observe(named:file:line:handler:)``. Each ending gets steps of its own.
///
/// A step that has state takes one value at a time. One that comes meanwhile is queued, and the
/// thread that is in the step carries it on. A freed owner is noticed at the next value, or as more
/// observers are added.
public struct Pipeline<Output: Sendable>: PipelineSource {
  @usableFromInline typealias Send = @Sendable (Output) -> Void

  @usableFromInline let center: CenterLink
  /// Starts the flow of values. There is no message for its end: a source that has ended lets go of
  /// `send`, which frees the steps after it once they have passed on what they hold.
  @usableFromInline let connect: @Sendable (Connection, _ send: @escaping Send) -> Void

  @usableFromInline
  init(center: CenterLink, connect: @escaping @Sendable (Connection, @escaping Send) -> Void) {
    self.center = center
    self.connect = connect
  }

  /// The pipeline itself.
  @inlinable
  public var pipeline: Pipeline<Output> { self }
}

/// Something that a ``Pipeline`` can start from, and that therefore has all of its steps and
/// endings: a live value, a delegate relay, or another pipeline.
public protocol PipelineSource<Output>: Sendable {
  /// The type of the values.
  associatedtype Output: Sendable

  /// The values, as a pipeline.
  var pipeline: Pipeline<Output> { get }
}

extension PipelineSource {
  /// The same values, in a pipeline whose work on actors and in async handlers belongs to `center`.
  ///
  /// ```swift
  /// let token = relay.pipeline(in: center).observeAsync { call in try await log(call) }
  /// ```
  ///
  /// That center orders the work, settles it and hears of its errors. Otherwise it is the center of
  /// the pipeline's first source, which for a delegate relay is ``EventCenter/default``.
  public func pipeline(in center: EventCenter) -> Pipeline<Output> {
    Pipeline(center: CenterLink(center), connect: pipeline.connect)
  }

  /// Adds a step. For each ending, `makeStep` is given where to send values, and returns where the
  /// step receives them.
  @inlinable
  func adding<Next>(
    _ makeStep:
      @escaping @Sendable (Connection, @escaping Pipeline<Next>.Send) -> Pipeline<Output>.Send
  ) -> Pipeline<Next> {
    let source = pipeline
    return Pipeline(center: source.center) { connection, send in
      source.connect(connection, makeStep(connection, send))
    }
  }
}
