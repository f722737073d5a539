import ShopbellEvents

/// A publisher that other code sends through.
public protocol Subject<Output, Failure>: AnyObject, Publisher {
  func send(_ value: Output)
  func send(completion: Subscribers.Completion<Failure>)
}

extension Subject where Output == Void {
  public func send() { send(()) }
}

/// Passes each value to the subscribers of that moment.
public final class PassthroughSubject<Output, Failure: Error>: Subject, Sendable {
  // Not a live value or an event: those queue a send that is made during a delivery, and apps rely
  // on Combine delivering it before `send` returns.
  private let subscribers = MulticastDelegate<Downstream<Output, Failure>>(center: .default)
  private let ending = Locked<Subscribers.Completion<Failure>?>(nil)

  public init() {}

  var isOpen: Bool { ending.withLock { $0 == nil } }

  public func start(_ downstream: Downstream<Output, Failure>) {
    subscribers.add(downstream)
    downstream.whenEnded { self.subscribers.remove(downstream) }
    if let ending = ending.withLock({ $0 }) { downstream.finish(ending) }
  }

  public func send(_ value: Output) {
    if isOpen { subscribers.tell("send") { $0.send(value) } }
  }

  public func send(completion: Subscribers.Completion<Failure>) {
    let first = ending.withLock { ending in
      ending = ending ?? completion
      return ending ?? completion
    }
    subscribers.tell("finish") { $0.finish(first) }
  }
}

/// Keeps its latest value, and gives that to each new subscriber first.
public final class CurrentValueSubject<Output, Failure: Error>: Subject, Sendable {
  private let changes = PassthroughSubject<Output, Failure>()
  private let current: Locked<Output>

  public init(_ value: Output) { current = Locked(value) }

  public var value: Output {
    get { current.withLock { $0 } }
    set { send(newValue) }
  }

  public func start(_ downstream: Downstream<Output, Failure>) {
    changes.start(downstream)
    downstream.send(value)
  }

  public func send(_ value: Output) {
    guard changes.isOpen else { return }
    current.exchange(value)
    changes.send(value)
  }

  public func send(completion: Subscribers.Completion<Failure>) {
    changes.send(completion: completion)
  }
}
