import ShopbellEvents

extension Publisher {
  public func merge(with other: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
    Publishers.MergeMany(AnyPublisher(self), AnyPublisher(other))
  }

  public func merge(
    with second: some Publisher<Output, Failure>, _ third: some Publisher<Output, Failure>
  ) -> AnyPublisher<Output, Failure> {
    merge(with: second).merge(with: third)
  }

  public func combineLatest<B>(_ other: some Publisher<B, Failure>)
    -> AnyPublisher<(Output, B), Failure>
  {
    AnyPublisher { next in
      let latest = Locked<(first: Output?, second: B?)>((nil, nil))
      func update(_ change: (inout (first: Output?, second: B?)) -> Void) {
        let (_, new) = latest.withLock { pair in
          let old = pair
          change(&pair)
          return (old, pair)
        }
        if let first = new.first, let second = new.second { next.send((first, second)) }
      }
      let ending = next.finishing(after: Locked(2))
      next.listen(to: self, value: { new in update { $0.first = new } }, completion: ending)
      next.listen(to: other, value: { new in update { $0.second = new } }, completion: ending)
    }
  }

  public func combineLatest<B, T>(
    _ other: some Publisher<B, Failure>, _ transform: @escaping (Output, B) -> T
  ) -> AnyPublisher<T, Failure> {
    combineLatest(other).map(transform)
  }

  public func combineLatest<B, C>(
    _ second: some Publisher<B, Failure>, _ third: some Publisher<C, Failure>
  ) -> AnyPublisher<(Output, B, C), Failure> {
    combineLatest(second).combineLatest(third) { ($0.0, $0.1, $1) }
  }

  public func combineLatest<B, C, D>(
    _ second: some Publisher<B, Failure>, _ third: some Publisher<C, Failure>,
    _ fourth: some Publisher<D, Failure>
  ) -> AnyPublisher<(Output, B, C, D), Failure> {
    combineLatest(second, third).combineLatest(fourth) { ($0.0, $0.1, $0.2, $1) }
  }

  public func append(_ other: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
    AnyPublisher { next in
      next.listen(to: self, value: next.send) { completion in
        if case .finished = completion { other.start(next) } else { next.finish(completion) }
      }
    }
  }

  public func prepend(_ values: Output...) -> AnyPublisher<Output, Failure> {
    values.publisher.setFailureType(to: Failure.self).append(self)
  }

  public func flatMap<Inner: Publisher>(_ transform: @escaping (Output) -> Inner)
    -> AnyPublisher<Inner.Output, Failure> where Inner.Failure == Failure
  {
    AnyPublisher { next in
      let remaining = Locked(1)
      let ending = next.finishing(after: remaining)
      next.listen(
        to: self,
        value: { value in
          remaining.withLock { $0 += 1 }
          next.listen(to: transform(value), value: next.send, completion: ending)
        }, completion: ending)
    }
  }

  @_disfavoredOverload
  public func flatMap<Inner: Publisher>(_ transform: @escaping (Output) -> Inner)
    -> AnyPublisher<Inner.Output, Inner.Failure> where Failure == Never
  {
    setFailureType(to: Inner.Failure.self).flatMap(transform)
  }

  public func switchToLatest() -> AnyPublisher<Output.Output, Failure>
  where Output: Publisher, Output.Failure == Failure {
    Deferred {
      let replaced = PassthroughSubject<Void, Never>()
      return flatMap { inner in
        replaced.send()
        return inner.prefix(untilOutputFrom: replaced)
      }
    }.eraseToAnyPublisher()
  }

  public func prefix(untilOutputFrom other: some Publisher) -> AnyPublisher<Output, Failure> {
    AnyPublisher { next in
      next.listen(to: other, value: { _ in next.finish(.finished) }, completion: { _ in })
      next.listen(to: self, value: next.send, completion: next.finish)
    }
  }

  /// Subscribes once, when the first subscriber comes, and stops when the last has gone.
  public func share() -> AnyPublisher<Output, Failure> {
    let subject = PassthroughSubject<Output, Failure>()
    let (subscribers, connection) = (Locked(0), Locked<AnyCancellable?>(nil))
    func count(_ change: Int) -> Int {
      subscribers.withLock { count in
        count += change
        return count
      }
    }
    return AnyPublisher { next in
      let isFirst = count(1) == 1
      subject.start(next)
      if isFirst, next.isOpen { connection.exchange(subscribe(subject)) }
      next.whenEnded { if count(-1) == 0 { connection.exchange(nil) } }
    }
  }
}

// Combine has a type for each of these. Apps only call their initializers.
// swift-format-ignore: AlwaysUseLowerCamelCase
extension Publishers {
  public static func MergeMany<Source: Publisher>(_ sources: some Sequence<Source>)
    -> AnyPublisher<Source.Output, Source.Failure>
  {
    sources.publisher.setFailureType(to: Source.Failure.self).flatMap { $0 }
  }

  public static func MergeMany<Source: Publisher>(_ sources: Source...)
    -> AnyPublisher<Source.Output, Source.Failure>
  {
    MergeMany(sources)
  }

  public static func Merge<A, E>(_ a: some Publisher<A, E>, _ b: some Publisher<A, E>)
    -> AnyPublisher<A, E>
  {
    a.merge(with: b)
  }

  public static func Merge3<A, E>(
    _ a: some Publisher<A, E>, _ b: some Publisher<A, E>, _ c: some Publisher<A, E>
  ) -> AnyPublisher<A, E> {
    a.merge(with: b, c)
  }

  public static func CombineLatest<A, B, E>(_ a: some Publisher<A, E>, _ b: some Publisher<B, E>)
    -> AnyPublisher<(A, B), E>
  {
    a.combineLatest(b)
  }

  public static func CombineLatest3<A, B, C, E>(
    _ a: some Publisher<A, E>, _ b: some Publisher<B, E>, _ c: some Publisher<C, E>
  ) -> AnyPublisher<(A, B, C), E> {
    a.combineLatest(b, c)
  }

  public static func CombineLatest4<A, B, C, D, E>(
    _ a: some Publisher<A, E>, _ b: some Publisher<B, E>, _ c: some Publisher<C, E>,
    _ d: some Publisher<D, E>
  ) -> AnyPublisher<(A, B, C, D), E> {
    a.combineLatest(b, c, d)
  }
}
