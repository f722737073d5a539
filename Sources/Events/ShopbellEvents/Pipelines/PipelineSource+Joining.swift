extension PipelineSource {
  /// Passes on the values of both sources as they come, so each thread's stay in its order.
  public func merge(with other: some PipelineSource<Output>) -> Pipeline<Output> {
    let (first, second) = (pipeline, other.pipeline)
    return Pipeline(center: first.center) { connection, send in
      first.connect(connection, send)
      second.connect(connection, send)
    }
  }

  /// Passes on the latest value of each source whenever either has a new one, once both have had one.
  public func combineLatest<Other: PipelineSource>(
    _ other: Other
  ) -> Pipeline<(Output, Other.Output)> {
    Pipeline(combining: pipeline, other.pipeline)
  }
}

extension Pipeline {
  fileprivate init<First, Second>(combining first: Pipeline<First>, _ second: Pipeline<Second>)
  where Output == (First, Second) {
    self.init(center: first.center) { connection, send in
      let step = StatefulStep<PartialPair<First, Second>, PartialPair<First, Second>>(PartialPair())
      let receive: @Sendable (PartialPair<First, Second>) -> Void = { new in
        step.receive(new) { latest, new in
          latest = PartialPair(
            first: new.first ?? latest.first, second: new.second ?? latest.second)
          if let first = latest.first, let second = latest.second { send((first, second)) }
        }
      }
      first.connect(connection) { receive(PartialPair(first: $0)) }
      second.connect(connection) { receive(PartialPair(second: $0)) }
    }
  }
}

/// As much of a pair as is known.
private struct PartialPair<First: Sendable, Second: Sendable> {
  var first: First?
  var second: Second?
}
