import ShopbellEvents
import StandInCombine
import StandInFoundation

/// A property that is kept in the user defaults. Setting it is a change of the observable object
/// that has it.
@propertyWrapper
public struct AppStorage<Value>: ObservedProperty, @unchecked Sendable {
  package let objectWillChange = Locked<ObservableObjectPublisher?>(nil)
  private let read: () -> Value
  private let write: (Value) -> Void

  private init(
    _ key: String, _ store: UserDefaults?, fallback: Value, decode: @escaping (Any) -> Value?,
    encode: @escaping (Value) -> Any?
  ) {
    let store = store ?? .standard
    read = { store.object(forKey: key).flatMap(decode) ?? fallback }
    write = { store.set(encode($0), forKey: key) }
  }

  public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil)
  where Value: AppStorageValue {
    self.init(key, store, fallback: wrappedValue, decode: Value.init(stored:), encode: \.stored)
  }

  public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil)
  where Value: RawRepresentable, Value.RawValue: AppStorageValue {
    self.init(
      key, store, fallback: wrappedValue,
      decode: { Value.RawValue(stored: $0).flatMap(Value.init) }, encode: \.rawValue.stored)
  }

  /// Apps make `Date` or `Array` raw-representable in order to store it, and then both fit.
  public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil)
  where Value: AppStorageValue & RawRepresentable, Value.RawValue: AppStorageValue {
    self.init(key, store, fallback: wrappedValue, decode: Value.init(stored:), encode: \.stored)
  }

  public init<Wrapped: AppStorageValue>(_ key: String, store: UserDefaults? = nil)
  where Value == Wrapped? {
    self.init(key, store, fallback: nil, decode: { Wrapped(stored: $0) }, encode: { $0?.stored })
  }

  @_disfavoredOverload
  public init<Wrapped: RawRepresentable>(_ key: String, store: UserDefaults? = nil)
  where Value == Wrapped?, Wrapped.RawValue: AppStorageValue {
    self.init(
      key, store, fallback: nil, decode: { Wrapped.RawValue(stored: $0).flatMap(Wrapped.init) },
      encode: { $0?.rawValue.stored })
  }

  public var wrappedValue: Value {
    get { read() }
    nonmutating set {
      objectWillChange.withLock { $0 }?.send()
      write(newValue)
    }
  }

  public var projectedValue: Binding<Value> { Binding(get: read) { wrappedValue = $0 } }
}

/// A type that ``AppStorage`` keeps.
public protocol AppStorageValue {
  init?(stored: Any)
  var stored: Any { get }
}

extension AppStorageValue {
  public init?(stored: Any) {
    guard let value = stored as? Self else { return nil }
    self = value
  }

  public var stored: Any { self }
}

extension Bool: AppStorageValue {}
extension Int: AppStorageValue {}
extension Double: AppStorageValue {}
extension String: AppStorageValue {}
extension Data: AppStorageValue {}
extension Date: AppStorageValue {}

extension URL: AppStorageValue {
  public init?(stored: Any) { self.init(string: stored as? String ?? "") }

  public var stored: Any { absoluteString }
}
