import Foundation
import ShopbellStore
import WallpaperPurchases

/// The app's purchase storage: one JSON file, replaced whole at each change.
struct PurchaseFile: PurchaseStorage {
  private struct Contents: Codable {
    /// By transaction id.
    var grants: [String: Grant] = [:]
    var unlocks: [String] = []
  }

  private let file: JSONFile<Contents>

  init(url: URL) {
    file = JSONFile(url: url, initial: Contents())
  }

  func loadGrants() throws -> [Grant] {
    try file.read().grants.sorted { $0.key < $1.key }.map(\.value)
  }

  func save(_ grant: Grant) throws {
    try file.update { contents in
      contents.grants[grant.transactionId] = grant
      // Only a subscription's latest period gives access, so years of renewals need not pile up.
      let periods = contents.grants.values.map(\.transaction.unverifiedPayload).filter {
        $0.originalTransactionId == grant.transaction.unverifiedPayload.originalTransactionId
      }
      let latest = periods.map(\.purchaseDate).max()
      for period in periods where period.purchaseDate != latest {
        contents.grants[period.transactionId] = nil
      }
    }
  }

  func loadUnlocks() throws -> [String] { try file.read().unlocks }

  func updateUnlocks(_ change: @Sendable (inout [String]) -> Void) throws -> [String] {
    try file.update { change(&$0.unlocks) }.unlocks
  }
}
