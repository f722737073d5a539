/// A source that always has a current value: a ``LiveValue`` or a ``DerivedValue``.
public protocol LiveSource<Output>: PipelineSource {
  /// The value, in a form that cannot be changed.
  var readOnly: DerivedValue<Output> { get }
}

extension LiveSource {
  /// A value that is always what `transform` makes of this one.
  ///
  /// `transform` runs for each read and for each observer, so it should have no other effect.
  public func map<Next>(_ transform: @escaping @Sendable (Output) -> Next) -> DerivedValue<Next> {
    let source = readOnly
    return DerivedValue(roots: source.roots, pipeline: source.pipeline.map(transform)) {
      transform(source.compute($0))
    }
  }

  /// A value that is always the pair of this one and `other`.
  ///
  /// When both derive from one live value, a change to that changes both halves together.
  public func combineLatest<Other: LiveSource>(
    _ other: Other
  ) -> DerivedValue<(Output, Other.Output)> {
    let (first, second) = (readOnly, other.readOnly)
    let known = Set(first.roots.map(\.id))
    return DerivedValue(
      roots: first.roots + second.roots.filter { !known.contains($0.id) },
      center: first.pipeline.center
    ) { (first.compute($0), second.compute($0)) }
  }
}
