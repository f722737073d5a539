// Solution 7: Trust
//
// The verifier says who signed it, and for which app. What was bought is still
// for you to read.

import Foundation
import ShopbellReceipts
import ShopbellStore

struct CoinServer {
  let bundleId: String
  let storeRoot: Data

  func coins(for jws: String) -> Int {
    guard let signed = try? Signed<TransactionInfo>(jws: jws) else { return 0 }
    let verifier = StoreVerifier(
      bundleId: bundleId, environments: [.sandbox], roots: [storeRoot])
    guard let transaction = try? verifier.verify(signed),
      transaction.productId == "coins"
    else { return 0 }
    return 100 * transaction.quantity
  }
}
