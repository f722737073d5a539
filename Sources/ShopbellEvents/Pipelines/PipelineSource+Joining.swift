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
    typealias Pair = (first: Output?, second: Other.Output?)
    let halves = map { Pair($0, nil) }.merge(with: other.map { Pair(nil, $0) })
    return halves.adding(state: Pair(nil, nil)) { latest, half, send in
      latest = (half.first ?? latest.first, half.second ?? latest.second)
      if let first = latest.first, let second = latest.second { send((first, second)) }
    }
  }
}
