import ShopbellEvents

/// A property that publishes each new value while it still holds the old one.
@propertyWrapper
public struct Published<Value>: ObservedProperty, Sendable {
  /// The current value, and then each new one.
  public struct Publisher: StandInCombine.Publisher, Sendable {
    fileprivate let property: Published

    public func start(_ downstream: Downstream<Value, Never>) {
      property.announced.start(downstream)
    }
  }

  package let objectWillChange = Locked<ObservableObjectPublisher?>(nil)
  private let announced: CurrentValueSubject<Value, Never>
  private let stored: Locked<Value>
  /// The subscriptions that feed this property. Only the object's own copy of the wrapper has them,
  /// so that they end with the object.
  private var feeds: Locked<[AnyCancellable]>? = Locked([])
  private weak var ownersFeeds: Locked<[AnyCancellable]>?

  public init(wrappedValue: Value) {
    announced = CurrentValueSubject(wrappedValue)
    stored = Locked(wrappedValue)
    ownersFeeds = feeds
  }

  public init(initialValue: Value) { self.init(wrappedValue: initialValue) }

  // The setters do not mutate, so that a subscriber may read the property that is being set.
  public var wrappedValue: Value {
    get { stored.withLock { $0 } }
    nonmutating set {
      objectWillChange.withLock { $0 }?.send()
      announced.send(newValue)
      stored.exchange(newValue)
    }
  }

  /// It can be set only because `assign(to:)` takes it `inout`.
  public var projectedValue: Publisher {
    get {
      var copy = self
      copy.feeds = nil
      return Publisher(property: copy)
    }
    nonmutating set {}
  }

  fileprivate func follow(_ source: some StandInCombine.Publisher<Value, Never>) {
    let feed = source.sink { wrappedValue = $0 }
    ownersFeeds?.withLock { $0.append(feed) }
  }
}

extension Publisher where Failure == Never {
  public func assign(to published: inout Published<Output>.Publisher) {
    published.property.follow(self)
  }
}
