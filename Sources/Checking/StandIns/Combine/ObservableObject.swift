import ShopbellEvents

/// An object that announces each change of its ``Published`` properties, before it happens.
public protocol ObservableObject: AnyObject {
  associatedtype ObjectWillChangePublisher: Publisher = ObservableObjectPublisher
  where ObjectWillChangePublisher.Failure == Never

  var objectWillChange: ObjectWillChangePublisher { get }
}

extension ObservableObject where ObjectWillChangePublisher == ObservableObjectPublisher {
  public var objectWillChange: ObservableObjectPublisher { ObjectPublishers.publisher(of: self) }
}

/// The default `objectWillChange`.
public final class ObservableObjectPublisher: Publisher, Sendable {
  private let subject = PassthroughSubject<Void, Never>()

  public init() {}

  public func start(_ downstream: Downstream<Void, Never>) { subject.start(downstream) }

  public func send() { subject.send() }
}

/// A property wrapper whose changes count as changes of the object that has it.
package protocol ObservedProperty {
  var objectWillChange: Locked<ObservableObjectPublisher?> { get }
}

/// Stores each object's `objectWillChange`, which a protocol cannot do.
private enum ObjectPublishers {
  private struct Entry {
    weak var object: AnyObject?
    let publisher = ObservableObjectPublisher()
  }

  private static let entries = Locked<[ObjectIdentifier: Entry]>([:])

  static func publisher(of object: AnyObject) -> ObservableObjectPublisher {
    let identity = ObjectIdentifier(object)
    let (publisher, isNew) = entries.withLock { entries in
      if let known = entries[identity], known.object != nil { return (known.publisher, false) }
      // A full table is about to be copied anyway.
      if entries.count == entries.capacity { entries = entries.filter { $0.value.object != nil } }
      let entry = Entry(object: object)
      entries[identity] = entry
      return (entry.publisher, true)
    }
    if isNew { connectProperties(of: object, to: publisher) }
    return publisher
  }

  private static func connectProperties(
    of object: AnyObject, to publisher: ObservableObjectPublisher
  ) {
    for mirror in sequence(first: Mirror(reflecting: object), next: \.superclassMirror) {
      for case let property as any ObservedProperty in mirror.children.map(\.value) {
        property.objectWillChange.exchange(publisher)
      }
    }
  }
}
