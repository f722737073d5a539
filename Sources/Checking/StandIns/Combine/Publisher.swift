/// A source of values that ends at most once.
///
/// Unlike Combine's it has no demand: every subscriber takes all that comes, as `sink` does. So
/// there is no `Subscriber` protocol, and most operators return an ``AnyPublisher``.
public protocol Publisher<Output, Failure> {
  associatedtype Output
  associatedtype Failure: Error

  /// Starts sending to one subscriber.
  func start(_ downstream: Downstream<Output, Failure>)
}

/// Holds the publishers that apps make by name.
public enum Publishers {}

/// Holds the types that subscribers use.
public enum Subscribers {
  /// How a publisher ended.
  @frozen public enum Completion<Failure: Error>: Sendable {
    case finished
    case failure(Failure)
  }
}

extension Subscribers.Completion: Equatable where Failure: Equatable {}

/// Any publisher of one kind of value and failure.
public struct AnyPublisher<Output, Failure: Error>: Publisher, @unchecked Sendable {
  private let body: (Downstream<Output, Failure>) -> Void

  init(starting body: @escaping (Downstream<Output, Failure>) -> Void) { self.body = body }

  public init(_ publisher: some Publisher<Output, Failure>) { body = publisher.start }

  public func start(_ downstream: Downstream<Output, Failure>) { body(downstream) }
}

extension Publisher {
  public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> { AnyPublisher(self) }

  /// Adds an operator that lets the ending through. For each subscriber, `makeStep` returns what
  /// to do with a value.
  func adding<Next>(
    _ makeStep: @escaping (Downstream<Next, Failure>) -> (Output) -> Void
  ) -> AnyPublisher<Next, Failure> {
    AnyPublisher { next in next.listen(to: self, value: makeStep(next), completion: next.finish) }
  }
}
