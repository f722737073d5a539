import CommandLineKit
import Foundation
import ShopbellStore
import WallpaperPurchases

/// The app's purchase storage: one JSON file, replaced whole at each change.
struct PurchaseFile: PurchaseStorage {
  fileprivate struct Contents: Codable {
    var version: Int = 2
    /// By transaction id.
    var grants: [String: Grant] = [:]
    var unlocks: [Unlock] = []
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

  func loadUnlocks() throws -> [Unlock] { try file.read().unlocks }

  func updateUnlocks(_ change: @Sendable (inout [Unlock]) -> Void) throws -> [Unlock] {
    try file.update { change(&$0.unlocks) }.unlocks
  }
}

extension PurchaseFile.Contents {
  /// Also reads format 1, which has no version and lists only the ids that credits were spent on.
  init(from decoder: any Decoder) throws {
    self.init()
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    let stored = try fields.decodeIfPresent(Int.self, forKey: .version) ?? 1
    guard (1...version).contains(stored) else {
      throw CommandError("has format version \(stored), and this program reads 1 to \(version)")
    }
    grants = try fields.decode([String: Grant].self, forKey: .grants)
    unlocks =
      stored == 1
      ? try fields.decode([String].self, forKey: .unlocks).map { Unlock(id: $0, origin: .unknown) }
      : try fields.decode([Unlock].self, forKey: .unlocks)
  }
}
