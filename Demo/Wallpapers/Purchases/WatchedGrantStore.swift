import ShopbellStore

/// The store has delivered a purchase, and the app could not save it.
package struct GrantNotSaved: Error, CustomStringConvertible {
  let cause: any Error

  package var description: String {
    "Your purchase could not be saved: \(cause). Do not pay again: the store keeps it, and "
      + "delivers it once that is mended."
  }
}

/// Remembers which grants could not be saved. ``Entitlements`` tries those again by itself, but
/// meanwhile the customer must not be told that all went well.
actor WatchedGrantStore: GrantStore {
  private let storage: any GrantStore
  /// By transaction id.
  private var failures: [String: any Error] = [:]

  init(_ storage: any GrantStore) {
    self.storage = storage
  }

  var failure: GrantNotSaved? { failures.values.first.map(GrantNotSaved.init) }

  func loadGrants() async throws -> [Grant] {
    // What is still owed is tried again after each load. Another run may have saved the rest.
    defer { failures = [:] }
    return try await storage.loadGrants()
  }

  func save(_ grant: Grant) async throws {
    do {
      try await storage.save(grant)
      failures[grant.transactionId] = nil
    } catch {
      failures[grant.transactionId] = error
      throw error
    }
  }
}
