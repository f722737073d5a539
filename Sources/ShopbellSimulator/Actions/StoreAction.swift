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

  /// The same action for another customer, whose purchases carry this token.
  package func replacingCustomer(with name: String, token: UUID?) -> StoreAction {
    switch kind {
    case .customer(_, .buy(var purchase)):
      purchase.payment.appAccountToken = token
      return StoreAction(.customer(name, .buy(purchase)))
    case .customer(_, let action): return StoreAction(.customer(name, action))
    case .condition(.some, let action): return StoreAction(.condition(customer: name, action))
    case .subscription(_, let id, let action):
      return StoreAction(.subscription(customer: name, product: id, action))
    case .transaction(_, let id, let which, let action):
      return StoreAction(.transaction(customer: name, product: id, which, action))
    case .server(.resend(.some, let id)): return .resendWebhook(name, id: id)
    case .expect(_, let expectation): return StoreAction(.expect(customer: name, expectation))
    case .expectRefusal(let action):
      return .expectRefusal(of: action.replacingCustomer(with: name, token: token))
    case .clock, .store, .condition, .product, .server, .app: return self
    }
  }

  /// Actions are equal when their lines are.
  public static func == (first: StoreAction, second: StoreAction) -> Bool {
    first.kind.words == second.kind.words
  }

  /// Hashes the action's line.
  public func hash(into hasher: inout Hasher) { hasher.combine(kind.words) }
}
