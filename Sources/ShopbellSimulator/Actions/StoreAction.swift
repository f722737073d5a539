import Foundation
import ShopbellStore

/// One thing that can happen to a simulated store, to its server, or to an app that uses it.
///
/// Swift tests and scenario files share this vocabulary. An action's ``description`` is its
/// scenario line, so what a test did can be replayed from a file.
public struct StoreAction: Sendable, Hashable, CustomStringConvertible {
  /// An action is data: what it is about, and what happens to that.
  package indirect enum Kind: Sendable {
    case clock(ClockAction)
    case store(WholeStoreAction)
    /// With nil, it is about every customer.
    case condition(customer: String?, ConditionAction)
    case customer(String, CustomerAction)
    /// Any plan of the subscription's group names it.
    case subscription(customer: String, product: String, SubscriptionAction)
    case transaction(customer: String, product: String, TransactionChoice, TransactionAction)
    case product(String, ProductAction)
    case server(ServerAction)
    case app(AppAction)
    case backend(BackendAction)
    case expect(customer: String, Expectation)
    case expectRefusal(StoreAction)
  }

  package let kind: Kind

  package init(_ kind: Kind) { self.kind = kind }

  /// The action as a scenario line.
  public var description: String { kind.words.map(ScenarioLine.quote).joined(separator: " ") }

  /// Whether the action only checks something.
  package var isExpectation: Bool {
    switch kind {
    case .expect, .expectRefusal: true
    default: false
    }
  }

  /// Whether the action makes the store as new.
  package var isWipe: Bool {
    if case .store(.wipe) = kind { true } else { false }
  }

  /// The same action, with any purchase made by an app that gives it the customer's token.
  package func withToken(finishes: Bool, _ token: (String) -> UUID) -> StoreAction {
    guard case .customer(let name, .buy(var purchase)) = kind else { return self }
    (purchase.payment.appAccountToken, purchase.finishes) = (token(name), finishes)
    return StoreAction(.customer(name, .buy(purchase)))
  }

  /// Actions are equal when their lines are.
  public static func == (first: StoreAction, second: StoreAction) -> Bool {
    first.kind.words == second.kind.words
  }

  /// Hashes the action's line.
  public func hash(into hasher: inout Hasher) { hasher.combine(kind.words) }
}
