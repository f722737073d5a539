/// A sender that stands for a value, such as the id of a chat room.
///
/// ```swift
/// let token = center.observe(Message.self, from: EventTopic("room-7")) { print($0) }
/// center.post(Message(text: "hello"), from: EventTopic("room-7"))
/// ```
///
/// Topics of equal values are one object, so a topic works wherever `from:` does. Unlike other
/// senders, it is kept alive by its observers and its sticky events.
public final class EventTopic: Sendable, Hashable, CustomStringConvertible {
  private static let table = TopicTable()

  /// The value that the topic stands for.
  public let value: any Hashable & Sendable
  private let hash: Int

  /// The topic for a value. Values are compared as `AnyHashable` compares them.
  public convenience init(_ value: some Hashable & Sendable) {
    self.init(existing: Self.table.topic(for: value))
  }

  init(new value: any Hashable & Sendable, hash: Int) {
    self.value = value
    self.hash = hash
  }

  deinit { Self.table.remove(ObjectIdentifier(self), hash: hash) }

  /// Whether both stand for equal values.
  public static func == (first: EventTopic, second: EventTopic) -> Bool { first === second }

  /// Hashes the value.
  public func hash(into hasher: inout Hasher) { hasher.combine(hash) }

  /// The value's description.
  public var description: String { String(describing: value) }
}

/// Only a protocol's initializer may answer with an object that exists already.
private protocol Interned {}

extension Interned {
  fileprivate init(existing: Self) { self = existing }
}

extension EventTopic: Interned {}
