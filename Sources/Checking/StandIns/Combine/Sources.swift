import ShopbellEvents

/// One value.
public struct Just<Output>: Publisher {
  public let output: Output

  public init(_ output: Output) { self.output = output }

  public func start(_ downstream: Downstream<Output, Never>) {
    downstream.finish(with: .success(output))
  }
}

/// No value.
public struct Empty<Output, Failure: Error>: Publisher {
  public let completeImmediately: Bool

  public init(
    completeImmediately: Bool = true, outputType: Output.Type = Output.self,
    failureType: Failure.Type = Failure.self
  ) {
    self.completeImmediately = completeImmediately
  }

  public func start(_ downstream: Downstream<Output, Failure>) {
    if completeImmediately { downstream.finish(.finished) }
  }
}

/// A failure.
public struct Fail<Output, Failure: Error>: Publisher {
  public let error: Failure

  public init(error: Failure) { self.error = error }

  public init(outputType: Output.Type, failure: Failure) { error = failure }

  public func start(_ downstream: Downstream<Output, Failure>) {
    downstream.finish(.failure(error))
  }
}

/// Makes a new publisher for each subscriber.
public struct Deferred<Source: Publisher>: Publisher {
  public let createPublisher: () -> Source

  public init(createPublisher: @escaping () -> Source) { self.createPublisher = createPublisher }

  public func start(_ downstream: Downstream<Source.Output, Source.Failure>) {
    createPublisher().start(downstream)
  }
}

/// Starts its work at once, and gives the first result to every subscriber, early or late.
public final class Future<Output, Failure: Error>: Publisher, Sendable {
  public typealias Promise = (Result<Output, Failure>) -> Void

  private let result = CurrentValueSubject<Result<Output, Failure>?, Never>(nil)

  public init(_ attemptToFulfill: @escaping (@escaping Promise) -> Void) {
    let isFulfilled = Locked(false)
    attemptToFulfill { [result] in if !isFulfilled.exchange(true) { result.send($0) } }
  }

  public func start(_ downstream: Downstream<Output, Failure>) {
    downstream.listen(
      to: result.compactMap { $0 }, value: downstream.finish(with:), completion: { _ in })
  }

  private nonisolated(nonsending) func outcome() async -> Result<Output, Failure> {
    for await case let outcome? in result.values { return outcome }
    // Cancellation ends the loop, but does not end the wait for a future.
    await Task { [result] in for await case _? in result.values { return } }.value
    return result.value!
  }

  public nonisolated(nonsending) var value: Output {
    get async throws { try await outcome().get() }
  }
}

// One getter with a typed throw would do for both, but crashes the compiler where it is used.
extension Future where Failure == Never {
  public nonisolated(nonsending) var value: Output {
    get async { await outcome().get() }
  }
}

extension Sequence {
  public var publisher: AnyPublisher<Element, Never> {
    AnyPublisher { downstream in
      for element in self {
        guard downstream.isOpen else { return }
        downstream.send(element)
      }
      downstream.finish(.finished)
    }
  }
}

extension Optional {
  public var publisher: AnyPublisher<Wrapped, Never> { (map { [$0] } ?? []).publisher }
}

extension Result {
  /// The value or the failure.
  public struct Publisher: StandInCombine.Publisher {
    public let result: Result

    public init(_ result: Result) { self.result = result }

    public init(_ output: Success) { result = .success(output) }

    public init(_ failure: Failure) { result = .failure(failure) }

    public func start(_ downstream: Downstream<Success, Failure>) {
      downstream.finish(with: result)
    }
  }

  public var publisher: Publisher { Publisher(self) }
}
