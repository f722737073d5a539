import Synchronization

/// A list that handlers on any thread can add to.
public final class Log<Item: Sendable>: Sendable {
  private let storage = Mutex<[Item]>([])

  public init() {}

  public var items: [Item] { storage.withLock { $0 } }

  public func append(_ item: Item) { storage.withLock { $0.append(item) } }

  /// Returns the items and empties the list.
  @discardableResult
  public func take() -> [Item] { storage.withLock { exchange(&$0, with: []) } }
}
