import Foundation
import ShopbellEvents

/// Saves each change at once, so that it outlives a crash as on a device. Foundation's class on
/// Linux saves only at `synchronize()`.
open class UserDefaults: NSObject, @unchecked Sendable {
  public static let didChangeNotification: Notification.Name =
    Notification.Name("NSUserDefaultsDidChangeNotification")

  private static let appDomain = Bundle.main.bundleIdentifier ?? "app"
  private static let shared = UserDefaults()
  /// One table serves every suite, as on Apple's systems.
  private static let registered = Locked<[String: Any]>([:])

  private let domain: String

  open class var standard: UserDefaults { shared }

  public convenience override init() { self.init(suiteName: nil)! }

  /// Fails for the app's own identifier and for the global domain, as Apple's does.
  public init?(suiteName: String?) {
    guard suiteName != Self.appDomain, suiteName != "NSGlobalDomain" else { return nil }
    domain = suiteName ?? Self.appDomain
  }

  open func object(forKey key: String) -> Any? {
    Self.file(of: domain).contents[key] ?? Self.registered.withLock { $0[key] }
  }

  open func value(forKey key: String) -> Any? { object(forKey: key) }
  open func array(forKey key: String) -> [Any]? { object(forKey: key) as? [Any] }
  open func stringArray(forKey key: String) -> [String]? { object(forKey: key) as? [String] }
  open func data(forKey key: String) -> Data? { object(forKey: key) as? Data }

  open func dictionary(forKey key: String) -> [String: Any]? {
    object(forKey: key) as? [String: Any]
  }

  open func string(forKey key: String) -> String? {
    object(forKey: key) as? String ?? number(forKey: key)?.stringValue
  }

  open func bool(forKey key: String) -> Bool {
    number(forKey: key)?.boolValue ?? text(forKey: key).boolValue
  }

  open func integer(forKey key: String) -> Int {
    number(forKey: key)?.intValue ?? text(forKey: key).integerValue
  }

  open func double(forKey key: String) -> Double {
    number(forKey: key)?.doubleValue ?? text(forKey: key).doubleValue
  }

  open func float(forKey key: String) -> Float { Float(double(forKey: key)) }

  open func url(forKey key: String) -> URL? {
    guard let text = object(forKey: key) as? String else { return nil }
    if let url = URL(string: text), url.scheme != nil { return url }
    return URL(fileURLWithPath: text)
  }

  /// Traps on a value that is not a property list, as Apple's does.
  open func set(_ value: Any?, forKey key: String) {
    let stored = value.map { Self.checked($0, forKey: key) }
    change(domain) { $0[key] = stored }
  }

  open func set(_ value: Bool, forKey key: String) { set(value as Any, forKey: key) }
  open func set(_ value: Int, forKey key: String) { set(value as Any, forKey: key) }
  open func set(_ value: Float, forKey key: String) { set(value as Any, forKey: key) }
  open func set(_ value: Double, forKey key: String) { set(value as Any, forKey: key) }
  open func set(_ url: URL?, forKey key: String) { set(url?.absoluteString as Any?, forKey: key) }
  open func setValue(_ value: Any?, forKey key: String) { set(value, forKey: key) }
  open func removeObject(forKey key: String) { change(domain) { $0[key] = nil } }

  open func register(defaults: [String: Any]) {
    let values = Self.checked(defaults)
    Self.registered.withLock { $0.merge(values) { $1 } }
  }

  open func dictionaryRepresentation() -> [String: Any] {
    Self.registered.withLock { $0 }.merging(Self.file(of: domain).contents) { $1 }
  }

  open func persistentDomain(forName name: String) -> [String: Any]? {
    let contents = Self.file(of: name).contents
    return contents.isEmpty ? nil : contents
  }

  open func setPersistentDomain(_ values: [String: Any], forName name: String) {
    let values = Self.checked(values)
    change(name) { $0 = values }
  }

  open func removePersistentDomain(forName name: String) { change(name) { $0 = [:] } }

  /// Every change has been written by now, so there is nothing to wait for.
  @discardableResult open func synchronize() -> Bool { true }

  private func number(forKey key: String) -> NSNumber? { object(forKey: key) as? NSNumber }

  private func text(forKey key: String) -> NSString {
    NSString(string: object(forKey: key) as? String ?? "")
  }

  /// Apple's class does not report a failed write either. The value lasts until the app ends.
  private func change(_ domain: String, _ body: (inout [String: Any]) -> Void) {
    _ = Self.file(of: domain).updateAnyway(body)
    NotificationCenter.default.post(name: Self.didChangeNotification, object: self)
  }

  private static func file(of domain: String) -> PropertyListFile {
    let name = domain.replacingOccurrences(of: "/", with: ":")
    return .inHome("Library/Preferences/\(name).plist")
  }

  private static func checked(_ values: [String: Any]) -> [String: Any] {
    Dictionary(uniqueKeysWithValues: values.map { ($0, checked($1, forKey: $0)) })
  }

  static func checked(_ value: Any, forKey key: String) -> Any {
    guard let stored = propertyListValue(value) else {
      fatalError("The \(type(of: value)) for the key \"\(key)\" is not a property-list value")
    }
    return stored
  }
}
