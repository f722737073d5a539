import StandInCombine

/// A way to read and write a value that is kept elsewhere.
@propertyWrapper
public struct Binding<Value>: @unchecked Sendable {
  private let read: () -> Value
  private let write: (Value) -> Void

  public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    (read, write) = (get, set)
  }

  public static func constant(_ value: Value) -> Self { Self(get: { value }, set: { _ in }) }

  public var wrappedValue: Value {
    get { read() }
    nonmutating set { write(newValue) }
  }

  public var projectedValue: Self { self }
}

/// Holds an observable object. Outside a view SwiftUI's does no more.
@propertyWrapper
public struct ObservedObject<Object: ObservableObject> {
  public var wrappedValue: Object

  public init(wrappedValue: Object) { self.wrappedValue = wrappedValue }

  public init(initialValue: Object) { wrappedValue = initialValue }
}

public typealias StateObject = ObservedObject
