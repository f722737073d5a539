import Foundation
import ShopbellStore

package typealias TransactionKey = RowKey<TransactionRecord>

/// One charge, in the few bytes that the rules need. `TransactionInfo` is made from it on demand.
package struct TransactionRecord: KeyedRow, Sendable {
  struct Revocation: Codable {
    let date: Date
    let reason: RevocationReason
    let type: RevocationType
    let percent: Int
    let amount: Money
  }

  package static var kind: RecordKind { .transaction }

  let owner: CustomerKey
  let productId: String
  let type: ProductType
  let storefront: String
  let purchaseDate: Date
  let price: Money
  var quantity: Int = 1
  var offer: StoreOffer?
  var appAccountToken: UUID?
  /// The one device that receives a consumable.
  var device: Int = 0

  var subscription: SubscriptionKey?
  var expiresDate: Date?
  var isRenewal: Bool = false
  /// The unused time that was paid back at an upgrade. It is nil unless there was one.
  var upgradeRefund: Money?
  /// For a family member's copy, the buyer's transaction.
  var sharedFrom: TransactionKey?
  /// For a period that came again under a new id, the transaction that first held it.
  var reissueOf: TransactionKey?
  /// The later ids of this period.
  var reissues: [TransactionKey]?

  var revocation: Revocation?
  var wasEverRevoked: Bool = false
  var isRefundRequested: Bool = false
  var isDeleted: Bool = false

  var refunded: Money { (upgradeRefund ?? .zero) + (revocation?.amount ?? .zero) }
  var isFreeTrial: Bool { offer?.mode == .freeTrial }

  mutating func revoke(_ revocation: Revocation) {
    (self.revocation, wasEverRevoked, isRefundRequested) = (revocation, true, false)
  }
}

extension Money {
  /// This amount times a fraction, rounded down to a hundredth unless the fraction is whole.
  func share(_ part: Int, of whole: Int) -> Money {
    guard part < whole else { return self }
    let exact = Int64(Int128(thousandths) * Int128(part) / Int128(whole))
    return Money(thousandths: exact - exact % 10)
  }
}
