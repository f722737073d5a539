// The steps are inlinable so that they are compiled for the caller's types, and allocate nothing.
extension PipelineSource {
  /// Passes on what `transform` makes of each value.
  @inlinable
  public func map<Next>(_ transform: @escaping @Sendable (Output) -> Next) -> Pipeline<Next> {
    adding { _, send in { send(transform($0)) } }
  }

  /// Passes on the values that `isIncluded` accepts.
  @inlinable
  public func filter(_ isIncluded: @escaping @Sendable (Output) -> Bool) -> Pipeline<Output> {
    adding { _, send in { isIncluded($0) ? send($0) : TraceCause.recordDiscard(by: "filter") } }
  }

  /// Passes on what `transform` makes of each value, unless that is `nil`.
  @inlinable
  public func compactMap<Next>(_ transform: @escaping @Sendable (Output) -> Next?) -> Pipeline<Next>
  {
    adding { _, send in { transform($0).map(send) ?? TraceCause.recordDiscard(by: "compactMap") } }
  }

  /// Passes on a running result, which starts from `initial` and is updated by each value.
  @inlinable
  public func scan<Next>(
    _ initial: Next, _ nextResult: @escaping @Sendable (Next, Output) -> Next
  ) -> Pipeline<Next> {
    adding(state: initial) { result, value, send in
      result = nextResult(result, value)
      send(result)
    }
  }

  /// Passes on each value that `areSame` finds to differ from the last one that was passed on.
  @inlinable
  public func removeDuplicates(
    by areSame: @escaping @Sendable (Output, Output) -> Bool
  ) -> Pipeline<Output> {
    adding(state: Output?.none) { last, value, send in
      if let last, areSame(last, value) { return TraceCause.recordDiscard(by: "removeDuplicates") }
      last = value
      send(value)
    }
  }

  /// Passes on each value that differs from the one before.
  @inlinable
  public func removeDuplicates() -> Pipeline<Output> where Output: Equatable {
    removeDuplicates { $0 == $1 }
  }

  /// Leaves out the first `count` values, such as the current value of a live value.
  ///
  /// - Precondition: `count` is not negative.
  public func dropFirst(_ count: Int = 1) -> Pipeline<Output> {
    require(count >= 0, "dropFirst needs a count of 0 or more, not \(count)")
    return adding(state: count) { remaining, value, send in
      guard remaining > 0 else { return send(value) }
      remaining -= 1
      TraceCause.recordDiscard(by: "dropFirst")
    }
  }

  /// Passes on the first `count` values, and then stops observing its sources.
  ///
  /// - Precondition: `count` is not negative.
  public func prefix(_ count: Int) -> Pipeline<Output> {
    require(count >= 0, "prefix needs a count of 0 or more, not \(count)")
    let source = pipeline
    return Pipeline(center: source.center) { connection, send in
      guard count > 0 else { return }
      let (branch, step) = (connection.branch(), StatefulStep<Int, Output>(count))
      source.connect(branch) { value in
        step.receive(value) { remaining, value in
          guard remaining > 0 else { return TraceCause.recordDiscard(by: "prefix") }
          remaining -= 1
          if remaining == 0 { branch.cancel() }
          send(value)
        }
      }
    }
  }

  /// Adds a step that is given one value at a time.
  @inlinable @inline(__always)
  func adding<State: Sendable, Next>(
    state: State, _ body: @escaping @Sendable (inout State, Output, Pipeline<Next>.Send) -> Void
  ) -> Pipeline<Next> {
    adding { _, send in
      let step = StatefulStep<State, Output>(state)
      return { step.receive($0) { state, value in body(&state, value, send) } }
    }
  }
}
