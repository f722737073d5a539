extension Publisher {
  public func sink(
    receiveCompletion: @escaping (Subscribers.Completion<Failure>) -> Void,
    receiveValue: @escaping (Output) -> Void
  ) -> AnyCancellable {
    let downstream = Downstream(value: receiveValue, completion: receiveCompletion)
    start(downstream)
    return AnyCancellable(downstream)
  }

  public func subscribe(_ subject: some Subject<Output, Failure>) -> AnyCancellable {
    sink(receiveCompletion: subject.send(completion:), receiveValue: subject.send(_:))
  }

  public var values: AsyncPublisher<Self> { AsyncPublisher(source: self) }
}

extension Publisher where Failure == Never {
  public func sink(receiveValue: @escaping (Output) -> Void) -> AnyCancellable {
    sink(receiveCompletion: { _ in }, receiveValue: receiveValue)
  }

  public func assign<Root>(to keyPath: ReferenceWritableKeyPath<Root, Output>, on object: Root)
    -> AnyCancellable
  {
    sink { object[keyPath: keyPath] = $0 }
  }
}

public typealias AsyncThrowingPublisher = AsyncPublisher

/// A publisher's values for a loop. Those that come while the loop is busy wait their turn.
public struct AsyncPublisher<Source: Publisher>: AsyncSequence, @unchecked Sendable {
  fileprivate struct Item: @unchecked Sendable {
    let result: Result<Source.Output, Source.Failure>
  }

  /// Holds the subscription for as long as the loop runs.
  public struct Iterator: AsyncIteratorProtocol {
    fileprivate var items: AsyncStream<Item>.Iterator
    fileprivate let subscription: AnyCancellable

    public mutating func next(isolation actor: isolated (any Actor)?)
      async throws(Source.Failure) -> Source.Output?
    {
      try await items.next(isolation: actor)?.result.get()
    }

    public mutating func next() async throws(Source.Failure) -> Source.Output? {
      try await next(isolation: nil)
    }
  }

  fileprivate let source: Source

  public func makeAsyncIterator() -> Iterator {
    let (items, inlet) = AsyncStream<Item>.makeStream()
    let subscription = source.sink { completion in
      if case .failure(let error) = completion { inlet.yield(Item(result: .failure(error))) }
      inlet.finish()
    } receiveValue: {
      inlet.yield(Item(result: .success($0)))
    }
    return Iterator(items: items.makeAsyncIterator(), subscription: subscription)
  }
}
