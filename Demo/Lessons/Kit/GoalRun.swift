import ShopbellEvents

/// What a goal's script works with: a fresh center, and the trace that a failure is drawn from.
public final class GoalRun: Sendable {
  /// The center to give to the student's code.
  public let center: EventCenter
  /// All that has passed through the center, and all that was noted.
  public let trace: EventTrace = EventTrace(limit: 500)
  /// The cycles that the center had to stop.
  public let runaways: Recorder<RunawayCycle> = Recorder()
  /// What the trace calls the code under test when that posts: the name of its file.
  public let author: String

  init(author: String) {
    self.author = author
    // A short leash, so that a handler that feeds itself is stopped at once.
    center = EventCenter(maximumDepth: 8, onRunaway: runaways.add)
    center.trace = trace
    center.onFailure = { _ in }  // The trace shows it.
  }

  /// Draws a plain call in the trace, which by itself sees only what goes through the center.
  public func note(_ call: String, from caller: String, to callee: String, answer: Any? = nil) {
    trace.recordMessage(call, from: caller, to: callee, answer: answer.map { "\($0)" })
  }
}
