import ShopbellEvents

/// One subscriber, as its publisher sees it. After its end it hears nothing and holds nothing.
public final class Downstream<Input, Failure: Error>: Cancellable, @unchecked Sendable {
  private struct Open {
    let value: (Input) -> Void
    let completion: (Subscribers.Completion<Failure>) -> Void
    var cleanups: [() -> Void] = []
  }

  private let open: Locked<Open?>

  init(
    value: @escaping (Input) -> Void,
    completion: @escaping (Subscribers.Completion<Failure>) -> Void
  ) {
    open = Locked(Open(value: value, completion: completion))
  }

  var isOpen: Bool { open.withLock { $0 != nil } }

  package func send(_ input: Input) { open.withLock { $0?.value }?(input) }

  package func finish(_ completion: Subscribers.Completion<Failure>) {
    guard let ended = open.exchange(nil) else { return }
    for cleanup in ended.cleanups { cleanup() }
    ended.completion(completion)
  }

  /// Sends a value and finishes, or fails.
  func finish(with result: Result<Input, Failure>) {
    switch result {
    case .success(let value):
      send(value)
      finish(.finished)
    case .failure(let error): finish(.failure(error))
    }
  }

  public func cancel() {
    for cleanup in open.exchange(nil)?.cleanups ?? [] { cleanup() }
  }

  /// Runs `cleanup` when this subscriber ends, which may be now.
  package func whenEnded(_ cleanup: @escaping () -> Void) {
    if open.withLock({ $0?.cleanups.append(cleanup) }) == nil { cleanup() }
  }

  /// Subscribes to `source` for no longer than this subscriber lasts.
  @discardableResult
  func listen<Source: Publisher>(
    to source: Source, value: @escaping (Source.Output) -> Void,
    completion: @escaping (Subscribers.Completion<Source.Failure>) -> Void
  ) -> any Cancellable {
    let upstream = Downstream<Source.Output, Source.Failure>(value: value, completion: completion)
    whenEnded(upstream.cancel)
    if upstream.isOpen { source.start(upstream) }
    return upstream
  }

  /// Returns a completion handler for each of several sources. It passes a failure on at once, and
  /// finishes when `remaining` reaches zero.
  func finishing(after remaining: Locked<Int>) -> (Subscribers.Completion<Failure>) -> Void {
    { completion in
      guard case .finished = completion else { return self.finish(completion) }
      let isLast = remaining.withLock { count in
        count -= 1
        return count == 0
      }
      if isLast { self.finish(.finished) }
    }
  }
}
