import Foundation
import ShopbellFaults

/// A value that the app's server remembers. It outlives crashes and reinstalls, and starts afresh
/// with each sequence.
///
/// ```swift
/// @ServerState("credited") static var credited: Set<String> = []
/// ```
@propertyWrapper public struct ServerState<Value: Codable & Sendable>: Sendable {
  private let file: URL
  private let initialValue: Value

  /// Makes a value that is stored under a name of its own.
  public init(wrappedValue: Value, _ name: String) {
    let folder = URL(filePath: LaunchVariable.serverFolder.value ?? NSTemporaryDirectory())
    file = folder.appending(path: name.utf8.map { String($0, radix: 16) }.joined() + ".json")
    initialValue = wrappedValue
  }

  /// The value as it was last set, in this launch or an earlier one.
  public var wrappedValue: Value {
    get { (try? JSONDecoder().decode(Value.self, from: Data(contentsOf: file))) ?? initialValue }
    nonmutating set {
      do {
        try JSONEncoder().encode(newValue).write(to: file)
      } catch {
        fatalError("a ServerState could not be saved: \(error)")
      }
    }
  }
}
