import Foundation

/// A method to call on some object later. `check-app` writes one in place of each `#selector`.
public struct Selector: Hashable, CustomStringConvertible, @unchecked Sendable {
  /// The method's name.
  public let description: String
  /// It is only ever an unapplied method, which captures nothing.
  private let call: (_ target: Any, _ argument: Any?) -> Void

  public init<Target>(_ name: String, _ method: @escaping (Target) -> () -> Void) {
    description = name
    call = { target, _ in method(Self.cast(target, for: name))() }
  }

  public init<Target, Argument>(_ name: String, _ method: @escaping (Target) -> (Argument) -> Void)
  {
    description = name
    call = { method(Self.cast($0, for: name))(Self.cast($1, for: name)) }
  }

  // Objective-C calls a method on the caller's thread, whatever its isolation.

  @_disfavoredOverload
  public init<Target>(_ name: String, _ method: @escaping (Target) -> @MainActor () -> Void) {
    self.init(name) { (target: Target) in unsafeBitCast(method(target), to: (() -> Void).self) }
  }

  @_disfavoredOverload
  public init<Target, Argument>(
    _ name: String, _ method: @escaping (Target) -> @MainActor (Argument) -> Void
  ) {
    self.init(name) { (target: Target) in
      unsafeBitCast(method(target), to: ((Argument) -> Void).self)
    }
  }

  public static func == (left: Self, right: Self) -> Bool { left.description == right.description }

  public func hash(into hasher: inout Hasher) { hasher.combine(description) }

  func send(to target: Any, with argument: Any?) { call(target, argument) }

  private static func cast<Wanted>(_ value: Any?, for name: String) -> Wanted {
    if let wanted = value as? Wanted { return wanted }
    let bridged = (value as? Notification).map {
      NSNotification(name: $0.name, object: $0.object, userInfo: $0.userInfo)
    }
    guard let wanted = bridged as? Wanted else {
      fatalError("the selector \(name) needs a \(Wanted.self), and got \(value ?? "nil")")
    }
    return wanted
  }
}
