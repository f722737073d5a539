import ShopbellStore

/// What the app must remember: its grants, and the wallpapers that it spent credits on.
///
/// No balance is kept. It is worked out from the two lists, so no crash can leave it wrong.
package protocol PurchaseStorage: GrantStore {
  /// The wallpapers that credits were spent on, oldest first.
  func loadUnlocks() async throws -> [Unlock]

  /// Reads, changes and stores that list as one step, and returns it once it would survive a crash.
  func updateUnlocks(_ change: @Sendable (inout [Unlock]) -> Void) async throws -> [Unlock]
}

/// Storage in memory. Give one to two launches to model a disk.
package actor MemoryPurchaseStorage: PurchaseStorage {
  private let grants: MemoryGrantStore = MemoryGrantStore()
  private var unlocks: [Unlock] = []

  package init() {}

  package func loadGrants() -> [Grant] { grants.loadGrants() }
  package func save(_ grant: Grant) { grants.save(grant) }
  package func loadUnlocks() -> [Unlock] { unlocks }

  package func updateUnlocks(_ change: @Sendable (inout [Unlock]) -> Void) -> [Unlock] {
    change(&unlocks)
    return unlocks
  }
}
