// Operators that change or choose values. A publisher sends one value at a time, so the state of
// an operator with one source needs no lock.

extension Publisher {
  public func map<T>(_ transform: @escaping (Output) -> T) -> AnyPublisher<T, Failure> {
    adding { next in { next.send(transform($0)) } }
  }

  public func compactMap<T>(_ transform: @escaping (Output) -> T?) -> AnyPublisher<T, Failure> {
    adding { next in { if let value = transform($0) { next.send(value) } } }
  }

  public func filter(_ isIncluded: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    adding { next in { if isIncluded($0) { next.send($0) } } }
  }

  public func replaceNil<T>(with output: T) -> AnyPublisher<T, Failure> where Output == T? {
    map { $0 ?? output }
  }

  public func scan<T>(_ initial: T, _ combine: @escaping (T, Output) -> T)
    -> AnyPublisher<T, Failure>
  {
    adding { next in
      var total = initial
      return { value in
        total = combine(total, value)
        next.send(total)
      }
    }
  }

  public func removeDuplicates(by areEqual: @escaping (Output, Output) -> Bool)
    -> AnyPublisher<Output, Failure>
  {
    adding { next in
      var latest: Output?
      return { value in
        if let latest, areEqual(latest, value) { return }
        latest = value
        next.send(value)
      }
    }
  }

  public func removeDuplicates() -> AnyPublisher<Output, Failure> where Output: Equatable {
    removeDuplicates(by: ==)
  }

  public func dropFirst(_ count: Int = 1) -> AnyPublisher<Output, Failure> {
    adding { next in
      var remaining = count
      return { if remaining > 0 { remaining -= 1 } else { next.send($0) } }
    }
  }

  public func drop(while predicate: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    adding { next in
      var isDropping = true
      return { value in
        isDropping = isDropping && predicate(value)
        if !isDropping { next.send(value) }
      }
    }
  }

  public func prefix(_ count: Int) -> AnyPublisher<Output, Failure> {
    guard count > 0 else { return AnyPublisher(Empty()) }
    return adding { next in
      var remaining = count
      return { value in
        remaining -= 1
        if remaining > 0 {
          next.send(value)
        } else if remaining == 0 {
          next.finish(with: .success(value))
        }
      }
    }
  }

  public func prefix(while predicate: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    adding { next in { predicate($0) ? next.send($0) : next.finish(.finished) } }
  }

  public func first() -> AnyPublisher<Output, Failure> { prefix(1) }

  public func first(where predicate: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    filter(predicate).first()
  }

  public func collect() -> AnyPublisher<[Output], Failure> {
    AnyPublisher { next in
      var values: [Output] = []
      next.listen(to: self) {
        values.append($0)
      } completion: { completion in
        if case .finished = completion { next.send(values) }
        next.finish(completion)
      }
    }
  }

  public func last() -> AnyPublisher<Output, Failure> { collect().compactMap(\.last) }

  public func reduce<T>(_ initial: T, _ combine: @escaping (T, Output) -> T)
    -> AnyPublisher<T, Failure>
  {
    collect().map { $0.reduce(initial, combine) }
  }

  public func handleEvents(
    receiveSubscription: ((any Cancellable) -> Void)? = nil,
    receiveOutput: ((Output) -> Void)? = nil,
    receiveCompletion: ((Subscribers.Completion<Failure>) -> Void)? = nil,
    receiveCancel: (() -> Void)? = nil
  ) -> AnyPublisher<Output, Failure> {
    AnyPublisher { next in
      var hasCompleted = false
      receiveSubscription?(next)
      next.whenEnded { if !hasCompleted { receiveCancel?() } }
      next.listen(to: self) { value in
        receiveOutput?(value)
        next.send(value)
      } completion: { completion in
        hasCompleted = true
        receiveCompletion?(completion)
        next.finish(completion)
      }
    }
  }
}
