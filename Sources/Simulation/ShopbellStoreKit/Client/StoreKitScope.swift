import Synchronization

/// How a call finds its store: by its task's scope, or else because one is shared or alone open.
package struct StoreKitScope: Sendable {
  @TaskLocal package static var ofTask: StoreKitScope?
  /// The store of `SKTestSession`, which belongs to no task.
  static let shared: Mutex<StoreKitScope?> = Mutex(nil)
  private static let openScopes = Mutex<[ObjectIdentifier: StoreKitScope]>([:])

  package let client: StoreKitClient
  /// The test's handle on the store. There is none if the store is in another process.
  let session: StoreKitSession?

  package init(client: StoreKitClient, session: StoreKitSession? = nil) {
    self.client = client
    self.session = session
  }

  /// The client for one of StoreKit's calls. Apps swallow errors and many calls cannot throw, so
  /// a failure also goes to standard error and to every test that the call may have come from.
  static func client(for call: String) throws -> StoreKitClient {
    do {
      return try find(for: call).client
    } catch {
      for scope in openScopes.withLock({ $0.values }) { scope.client.noteStrayCall(error) }
      error.writeToStandardError()
      throw error
    }
  }

  static func find(for call: String) throws(StoreKitSessionError) -> StoreKitScope {
    if let scope = ofTask ?? shared.withLock({ $0 }) { return scope }
    let scopes = openScopes.withLock { $0.values }
    if scopes.count == 1, let only = scopes.first { return only }
    if scopes.isEmpty {
      let remedy =
        "give the test the .storeKit trait, run it inside StoreKitSession.run, "
        + "or first make its SKTestSession"
      throw StoreKitSessionError(.noStore, "\(call) was called with no store; \(remedy)")
    }
    throw StoreKitSessionError(
      .ambiguousStore,
      "\(call) was called outside any test's task while several stores are open; make the call "
        + "from a task that the test starts, or run tests one at a time with --no-parallel")
  }

  /// Launches the app, and lets calls from outside any scope find this one.
  package func open() async throws {
    guard Self.openScopes.withLock({ $0[ObjectIdentifier(client)] == nil }) else {
      throw StoreKitSessionError(.alreadyOpen, "the session is already open")
    }
    try await client.launch()
    Self.openScopes.withLock { $0[ObjectIdentifier(client)] = self }
  }

  package func close() {
    Self.openScopes.withLock { $0[ObjectIdentifier(client)] = nil }
    Self.shared.withLock { if $0?.client === client { $0 = nil } }
    client.quit()
  }
}
