/// Decides when each call of one async handler runs.
///
/// Calls run in lanes. A lane takes one call after another, and closes when none is waiting.
final class CallQueue: Sendable {
  struct Call {
    let held: HeldTask
    let task: Task<Void, Never>
    let cause: TraceCause?
  }

  private struct State {
    var waiting = Queue<Call>()
    /// The current call of each open lane.
    var lanes: [Int: Call] = [:]
    var lastLane = 0
    var isCancelled = false
  }

  private enum Admission {
    case newLane(Int)
    case queued(overtaken: [Call], dropped: Call?)
  }

  /// How many calls a lane runs before it lets other tasks have its thread.
  private static let callsInARow = 256

  private let policy: HandlerPolicy
  private let pending: PendingWork
  private let state = Locked(State())

  init(_ policy: HandlerPolicy, pending: PendingWork) {
    self.policy = policy
    self.pending = pending
  }

  /// Runs `operation` in its turn, with the caller's task-local values, unless it is dropped first.
  func add(cause: TraceCause?, _ operation: @escaping @Sendable () async -> Void) {
    let held = HeldTask()
    let call = Call(held: held, task: held.makeTask(operation), cause: cause)
    switch state.withLock({ admit(call, &$0) }) {
    case .newLane(let lane):
      run(call, in: lane)
    case .queued(let overtaken, let dropped):
      for call in overtaken where !call.task.isCancelled {
        call.cause?.recordDiscard(by: policy.discardingStep)
        call.task.cancel()
      }
      dropped?.cause?.recordDiscard(by: policy.discardingStep)
      dropped.map(drop)
    }
  }

  /// Cancels the calls that are running, and drops those that wait or come later.
  func cancel() {
    let (running, waiting) = state.withLock { state in
      state.isCancelled = true
      pending.countQueued(-state.waiting.count)
      return (state.lanes, exchange(&state.waiting, with: Queue()))
    }
    for call in running.values { call.task.cancel() }
    waiting.elements.forEach(drop)
  }

  private func admit(_ call: Call, _ state: inout State) -> Admission {
    if state.isCancelled { return .queued(overtaken: [], dropped: call) }
    if state.lanes.count < policy.maximumCalls {
      state.lastLane += 1
      state.lanes[state.lastLane] = call
      pending.begin()
      return .newLane(state.lastLane)
    }
    let isFull = state.waiting.count >= policy.buffering.limit ?? .max
    if isFull, !policy.buffering.keepsNewest { return .queued(overtaken: [], dropped: call) }
    let dropped = isFull ? state.waiting.popFirst() : nil
    state.waiting.append(call)
    if dropped == nil { pending.countQueued(1) }
    return .queued(
      overtaken: policy.cancelsEarlier ? Array(state.lanes.values) : [], dropped: dropped)
  }

  /// A task is freed only by running. Cancelled, it returns before it reaches the handler.
  private func drop(_ call: Call) {
    call.task.cancel()
    _ = call.held.start {}
  }

  private func run(_ first: Call, in lane: Int) {
    PendingWork.runnable.begin()
    Task.detached(priority: Task.currentPriority) { [self] in
      let goOnLater: @Sendable () -> Void = {
        self.nextCall(in: lane).map { self.run($0, in: lane) }
      }
      var (call, count) = (first, 0)
      while call.held.start(whenFinishedLater: goOnLater), let next = nextCall(in: lane) {
        (call, count) = (next, count + 1)
        if count.isMultiple(of: Self.callsInARow) { await Task.yield() }
      }
      PendingWork.runnable.end()
    }
  }

  /// Moves a lane on from its finished call, or closes it.
  private func nextCall(in lane: Int) -> Call? {
    let (next, _) = state.withLock { state in
      let next = state.waiting.popFirst()
      return (next, exchange(&state.lanes[lane], with: next))
    }
    if next == nil { pending.end() } else { pending.countQueued(-1) }
    return next
  }
}
