// Solution 7: Trust
//
// The verifier says who signed it, and for which app. What was bought is still
// for you to read, and whether you have paid for it is for you to remember.

import Foundation
import ShopbellReceipts
import ShopbellStore

final class CoinServer {
  private let verifier: StoreVerifier
  // A real server keeps these in its database, with the coins.
  private var paidIds: Set<String> = []

  init(bundleId: String, storeRoot: Data) {
    verifier = StoreVerifier(
      bundleId: bundleId, environments: [.sandbox], roots: [storeRoot])
  }

  func coins(for jws: String) -> Int {
    guard let signed = try? Signed<TransactionInfo>(jws: jws),
      let transaction = try? verifier.verify(signed),
      transaction.productId == "coins",
      paidIds.insert(transaction.transactionId).inserted
    else { return 0 }
    return 100 * transaction.quantity
  }
}
