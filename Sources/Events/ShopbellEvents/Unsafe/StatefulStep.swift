/// A step of a pipeline that remembers something from one input to the next.
///
/// Invariant: `state` is touched only while `inputs` is handling one. So `body` may call users'
/// code, and that code may send the step another input.
@usableFromInline
final class StatefulStep<State: Sendable, Input: Sendable>: @unchecked Sendable {
  @usableFromInline @exclusivity(unchecked) var state: State
  @usableFromInline let inputs: SerialInputQueue<Input> = SerialInputQueue()

  @inlinable
  init(_ state: State) { self.state = state }

  /// Every call for one step must pass the same `body`, because it may handle queued inputs too.
  @inlinable @inline(__always)
  func receive(_ input: Input, _ body: (inout State, Input) -> Void) {
    if inputs.admit(input) { inputs.handle(input) { body(&state, $0) } }
  }
}
