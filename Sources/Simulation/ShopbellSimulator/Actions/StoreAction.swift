import Foundation
import ShopbellStore

/// One thing that can happen to a simulated store, to its server, or to an app that uses it.
///
/// ```swift
/// try store.perform(.buy("alice", "pro.monthly"), .advance(by: .months(1)))
/// print(StoreAction.refund("alice", "pro.monthly"))  // refund alice pro.monthly
/// ```
///
/// Swift tests and scenario files share this vocabulary. An action's ``description`` is its
/// scenario line, so what a test did can be replayed from a file.
public struct StoreAction: Sendable, Hashable, CustomStringConvertible {
  package let kind: ActionKind

  package init(_ kind: ActionKind) { self.kind = kind }

  /// The action as a scenario line.
  public var description: String { kind.words.map(ScenarioLine.quote).joined(separator: " ") }

  /// Actions are equal when their lines are.
  public static func == (first: StoreAction, second: StoreAction) -> Bool {
    first.kind.words == second.kind.words
  }

  /// Hashes the action's line.
  public func hash(into hasher: inout Hasher) { hasher.combine(kind.words) }
}
