/// A step of a pipeline that holds values back until an interval has passed.
final class TimedStep<Value: Sendable, C: Clock>: Sendable {
  /// What the step does with values that come while its interval is running.
  enum Rule: String {
    /// Keeps the latest, and starts the interval again.
    case debounce
    /// Keeps the latest. A value that comes between intervals is not held at all.
    case throttle
    /// Keeps them all.
    case collect
  }

  private enum Input {
    case value(Value)
    case alarm
  }

  private struct State {
    var held: [Value] = []
    /// That of the latest value.
    var cause: TraceCause?
    /// `nil` between intervals.
    var deadline: C.Instant?
  }

  private let rule: Rule
  private let interval: C.Duration
  private let alarm: Alarm<C>
  private let send: @Sendable ([Value]) -> Void
  private let step = StatefulStep<State, Input>(State())

  init(
    _ rule: Rule, interval: C.Duration, alarm: Alarm<C>, send: @escaping @Sendable ([Value]) -> Void
  ) {
    self.rule = rule
    self.interval = interval
    self.alarm = alarm
    self.send = send
  }

  func receive(_ value: Value) { step.receive(.value(value), handle) }

  private func handle(_ state: inout State, _ input: Input) {
    switch input {
    case .value(let value): take(value, &state)
    case .alarm: endInterval(&state)
    }
  }

  private func take(_ value: Value, _ state: inout State) {
    if state.deadline == nil {
      startInterval(&state)
      if rule == .throttle { return send([value]) }
    } else if rule == .debounce {
      // Moving the deadline is much cheaper than a new timer for each value.
      state.deadline = alarm.clock.now.advanced(by: interval)
    }
    if rule != .collect, state.held.popLast() != nil {
      state.cause?.recordDiscard(by: rule.rawValue)
    }
    state.held.append(value)
    state.cause = TraceCause.current
  }

  private func endInterval(_ state: inout State) {
    if rule == .debounce, let deadline = state.deadline, deadline > alarm.clock.now {
      return setAlarm(for: deadline)
    }
    let ended = exchange(&state, with: State())
    guard !ended.held.isEmpty else { return }
    if rule == .throttle { startInterval(&state) }
    TraceCause.with(ended.cause?.recordRelease(by: rule.rawValue)) { send(ended.held) }
  }

  private func startInterval(_ state: inout State) {
    let deadline = alarm.clock.now.advanced(by: interval)
    state.deadline = deadline
    setAlarm(for: deadline)
  }

  private func setAlarm(for deadline: C.Instant) {
    alarm.set(for: deadline) { self.step.receive(.alarm, self.handle) }
  }
}
