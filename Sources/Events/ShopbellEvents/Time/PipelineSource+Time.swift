extension PipelineSource {
  /// Passes on a value once `interval` has gone by without a newer one.
  ///
  /// - Precondition: `interval` is not negative.
  public func debounce<C: Clock>(
    for interval: C.Duration, clock: C = ContinuousClock()
  ) -> Pipeline<Output> {
    holding(.debounce, for: interval, on: clock).compactMap(\.last)
  }

  /// Passes on at most one value in each `interval`: the first at once, and then the latest at the
  /// end of each interval in which any came.
  ///
  /// - Precondition: `interval` is not negative.
  public func throttle<C: Clock>(
    for interval: C.Duration, clock: C = ContinuousClock()
  ) -> Pipeline<Output> {
    holding(.throttle, for: interval, on: clock).compactMap(\.last)
  }

  /// Gathers a value and all that follow it within `interval`, and passes them on as one batch.
  ///
  /// - Precondition: `interval` is not negative.
  public func collect<C: Clock>(
    for interval: C.Duration, clock: C = ContinuousClock()
  ) -> Pipeline<[Output]> {
    holding(.collect, for: interval, on: clock)
  }

  private func holding<C: Clock>(
    _ rule: TimedStep<Output, C>.Rule, for interval: C.Duration, on clock: C
  ) -> Pipeline<[Output]> {
    require(interval >= .zero, "\(rule) needs an interval of 0 or more, not \(interval)")
    return adding { connection, send in
      let alarm = Alarm(on: clock, for: connection)
      return TimedStep(rule, interval: interval, alarm: alarm, send: send).receive
    }
  }
}
