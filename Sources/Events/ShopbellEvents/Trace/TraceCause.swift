/// The traced call that some code runs because of. It goes along with a value that waits in a
/// queue, for a timer or for an actor, so that what the value leads to names it as its cause.
@usableFromInline
final class TraceCause: Sendable {
  /// For code that runs outside any delivery, and so has no frame to note its cause in.
  @TaskLocal private static var outsideFrames: TraceCause?

  let call: TracedMessage.Call

  init(_ call: TracedMessage.Call) { self.call = call }

  /// The cause of the code that is running, if it is being traced.
  @usableFromInline
  static var current: TraceCause? {
    guard EventTrace.isAnyAlive else { return nil }
    return Frame.innermostBusy()?.existingNotes?.tracedCall.map(TraceCause.init) ?? outsideFrames
  }

  /// Records that `step` let the current value go no further.
  @usableFromInline
  static func recordDiscard(by step: StaticString) { current?.recordDiscard(by: step.description) }

  /// Records that `step` let the value go no further.
  func recordDiscard(by step: String) {
    call.message.record(.discarded, receiver: call.receiver, at: call.site, step: step)
  }

  /// Records that `step` passed on the value that it had held, and returns the cause from there on.
  func recordRelease(by step: String) -> TraceCause {
    let trace = call.message.trace
    let message = TracedMessage(
      trace: trace, number: trace.nextNumber(), label: call.message.label, sender: call.receiver,
      site: call.site, cause: call.message.number, payload: call.message.payload)
    message.record(.released, step: step)
    return TraceCause(
      TracedMessage.Call(message: message, receiver: call.receiver, site: call.site))
  }

  /// Records the error's type only, because its text may hold users' data.
  func recordFailure(_ error: any Error) {
    call.message.record(
      .failed, receiver: call.receiver, at: call.site, answer: typeName(of: error))
  }

  /// Runs `body` with `cause` as the current one.
  @usableFromInline
  static func with(_ cause: TraceCause?, _ body: () -> Void) {
    guard EventTrace.isAnyAlive else { return body() }
    let notes = Frame.innermostBusy()?.notes
    let outer = notes?.tracedCall
    notes?.tracedCall = cause?.call
    $outsideFrames.withValue(cause, operation: body)
    notes?.tracedCall = outer
  }

  /// Runs `body` with this as the current cause, across its suspensions.
  func carried(through body: () async -> Void) async {
    await Self.$outsideFrames.withValue(self, operation: body)
  }
}
