import Foundation
import ShopbellSimulator
import ShopbellStore

/// A store action with the customer left open, so that a replay can use a fresh one.
package enum StoreStep: Sendable, Hashable {
  case buy(String)
  /// Always in days, so that a step means the same whatever the date.
  case advance(days: Int)
  case refund(String, TransactionChoice)
  case reverseRefund(String)
  case cancel(String)
  case resume(String)
  case failBilling
  case fixBilling
  /// The one step that concerns every customer of the store.
  case grace(days: Int)
  case askToBuy(isOn: Bool)
  case approve(String)
  case decline(String)

  package func action(for customer: String, token: UUID? = nil) -> StoreAction {
    switch self {
    case .buy(let id): .buy(customer, id, token: token)
    case .advance(let days): .advance(by: .days(days))
    case .refund(let id, let which): .refund(customer, id, which: which)
    case .reverseRefund(let id): .reverseRefund(customer, id)
    case .cancel(let id): .cancel(customer, id)
    case .resume(let id): .resume(customer, id)
    case .failBilling: .failBilling(customer)
    case .fixBilling: .fixBilling(customer)
    case .grace(let days): .grace(days: days)
    case .askToBuy(let isOn): .askToBuy(customer, isOn: isOn)
    case .approve(let id): .approve(customer, id)
    case .decline(let id): .decline(customer, id)
    }
  }
}
