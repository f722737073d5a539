// Exercise 7: Trust
//
// This server believes whatever it is sent. Make it pay 100 coins for each
// unit of "coins" that the store really sold in this app, and 0 for all else.
// A purchase pays once, however often it is sent.
//
// The store's environment is `.sandbox`.
//
// Check your work with: swift run lessons check 7

import Foundation
import ShopbellReceipts
import ShopbellStore

final class CoinServer {
  private let bundleId: String
  private let storeRoot: Data

  init(bundleId: String, storeRoot: Data) {
    self.bundleId = bundleId
    self.storeRoot = storeRoot
  }

  func coins(for jws: String) -> Int {
    guard let signed = try? Signed<TransactionInfo>(jws: jws) else { return 0 }
    let transaction = signed.unverifiedPayload
    return 100 * transaction.quantity
  }
}
