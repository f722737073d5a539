import ShopbellEvents

/// Something that can be stopped.
public protocol Cancellable {
  func cancel()
}

extension Cancellable {
  public func store(in set: inout Set<AnyCancellable>) { set.insert(erased) }

  public func store(in collection: inout some RangeReplaceableCollection<AnyCancellable>) {
    collection.append(erased)
  }

  private var erased: AnyCancellable { self as? AnyCancellable ?? AnyCancellable(self) }
}

/// Cancels once: when it is asked to, or when it is freed.
public final class AnyCancellable: Cancellable, Hashable, Sendable {
  private let action: Locked<(() -> Void)?>

  public init(_ cancel: @escaping () -> Void) { action = Locked(cancel) }

  public init(_ canceller: some Cancellable) { action = Locked(canceller.cancel) }

  deinit { cancel() }

  public func cancel() { action.exchange(nil)?() }

  public static func == (left: AnyCancellable, right: AnyCancellable) -> Bool { left === right }

  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
