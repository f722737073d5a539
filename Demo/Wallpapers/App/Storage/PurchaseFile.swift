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
    try file.update { $0.grants[grant.transactionId] = grant }
  }

  func loadUnlocks() throws -> [String] { try file.read().unlocks }

  func updateUnlocks(_ change: @Sendable (inout [String]) -> Void) throws -> [String] {
    try file.update { change(&$0.unlocks) }.unlocks
  }
}
