import StandInUIKit

/// Names a value in the environment, and gives its default.
public protocol EnvironmentKey {
  associatedtype Value

  static var defaultValue: Value { get }
}

/// Values by their keys.
public struct EnvironmentValues {
  private var values: [ObjectIdentifier: Any] = [:]

  public init() {}

  public subscript<Key: EnvironmentKey>(key: Key.Type) -> Key.Value {
    get { values[ObjectIdentifier(key)].flatMap { $0 as? Key.Value } ?? Key.defaultValue }
    set { values[ObjectIdentifier(key)] = newValue }
  }

  public var scenePhase: ScenePhase {
    switch AppLifeCycle.state {
    case .active: .active
    case .inactive: .inactive
    case .background: .background
    }
  }

  public var openURL: OpenURLAction { OpenURLAction() }
}

/// Reads the environment. With no view around it, that holds the defaults.
@propertyWrapper
public struct Environment<Value> {
  private let keyPath: KeyPath<EnvironmentValues, Value>

  public init(_ keyPath: KeyPath<EnvironmentValues, Value>) { self.keyPath = keyPath }

  public var wrappedValue: Value { EnvironmentValues()[keyPath: keyPath] }
}

/// Whether the app is in front.
public enum ScenePhase: Comparable, Hashable, Sendable {
  case background, inactive, active
}

/// Opens a URL, as `UIApplication` does.
public struct OpenURLAction: Sendable {
  @MainActor public func callAsFunction(_ url: URL) { UIApplication.shared.open(url) }
}
