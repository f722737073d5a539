// Exercise 7: Trust
//
// This server believes whatever it is sent. Make it pay 100 coins for each
// unit of "coins" that the store really sold in this app, and 0 for all else.
//
// The store's environment is `.sandbox`.
//
// Check your work with: swift run lessons check 7

import Foundation
import ShopbellReceipts
import ShopbellStore

struct CoinServer {
  let bundleId: String
  let storeRoot: Data

  func coins(for jws: String) -> Int {
    guard let signed = try? Signed<TransactionInfo>(jws: jws) else { return 0 }
    let transaction = signed.unverifiedPayload
    return 100 * transaction.quantity
  }
}
