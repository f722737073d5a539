import Foundation

/// Verifies what the store says, and keeps the app's storage in step with it.
///
/// Its callers are jobs on the queue's line, so no two calls overlap.
actor GrantClerk {
  private let verifier: any PayloadVerifier
  private let storage: any GrantStore
  private let appAccountToken: UUID?
  private let adoptsTokenless: Bool
  private var holdings = Holdings()
  private var isLoaded = false
  private var awaitingGrant: [(entry: PaymentTransaction, id: String)] = []
  private var failures: [StoreWorkFailed] = []

  init(
    verifier: any PayloadVerifier, storage: any GrantStore, appAccountToken: UUID?,
    adoptsTokenless: Bool
  ) {
    self.verifier = verifier
    self.storage = storage
    self.appAccountToken = appAccountToken
    self.adoptsTokenless = adoptsTokenless
  }

  func loadIfNeeded() async {
    guard !isLoaded else { return }
    do {
      for grant in try await storage.loadGrants().compactMap({ verify($0.transaction) }) {
        holdings.load(grant)
      }
      isLoaded = true
    } catch {
      failures.append(StoreWorkFailed(work: "load the saved grants", error: error))
    }
  }

  func reload() async {
    isLoaded = false
    await loadIfNeeded()
  }

  func accept(_ deliveries: [PaymentTransaction]) {
    for entry in deliveries {
      if let info = entry.signed?.unverifiedPayload { reportIfUnclaimed(info) }
      guard let transaction = entry.signed.flatMap(verify) else { continue }
      holdings.learn(transaction, isDelivery: true)
      awaitingGrant.append((entry, transaction.transactionId))
    }
  }

  func learn(_ transactions: [Signed<TransactionInfo>], renewalInfos: [Signed<RenewalInfo>]) {
    for transaction in transactions.compactMap(verify) {
      holdings.learn(transaction, isDelivery: false)
    }
    for info in renewalInfos.compactMap(verify) { holdings.learn(info) }
  }

  func takeSnapshot(from backend: any StoreBackend) async {
    do {
      let snapshot = try await backend.snapshot()
      holdings.replace(
        with: snapshot.transactions.compactMap(verify),
        renewalInfos: snapshot.renewalInfos.compactMap(verify))
    } catch {
      failures.append(StoreWorkFailed(work: "ask what the customer holds", error: error))
    }
  }

  /// Saves what is owed, earlier failures included, and returns what is now safe to finish.
  func saveGrants() async -> [PaymentTransaction] {
    guard isLoaded else { return [] }
    for transaction in holdings.unsaved {
      do {
        try await storage.save(Grant(transaction))
        holdings.markSaved(transaction)
      } catch {
        let work = "save the grant of transaction \(transaction.transactionId)"
        failures.append(StoreWorkFailed(work: work, error: error))
      }
    }
    defer { awaitingGrant.removeAll { holdings.isSaved($0.id) } }
    return awaitingGrant.filter { holdings.isSaved($0.id) }.map(\.entry)
  }

  /// What is known now, and what went wrong since the last call.
  func handOver() -> (Holdings, [StoreWorkFailed]) {
    (holdings, exchange(&failures, with: []))
  }

  private func verify(_ signed: Signed<TransactionInfo>) -> Verified<TransactionInfo>? {
    verified(signed, as: "transaction \(signed.unverifiedPayload.transactionId)")
      .flatMap { isOurs($0.appAccountToken) ? $0 : nil }
  }

  private func verify(_ signed: Signed<RenewalInfo>) -> RenewalInfo? {
    verified(signed, as: "renewal info").flatMap { isOurs($0.appAccountToken) ? $0.payload : nil }
  }

  private func verified<Payload>(
    _ signed: Signed<Payload>, as name: @autoclosure () -> String
  ) -> Verified<Payload>? {
    do {
      return try verifier.verify(signed)
    } catch {
      failures.append(StoreWorkFailed(work: "verify \(name())", error: error))
      return nil
    }
  }

  private func isOurs(_ token: UUID?) -> Bool {
    appAccountToken == nil || token == appAccountToken || (token == nil && adoptsTokenless)
  }

  /// No user will ever finish such a transaction, and the store hands it back at each new purchase.
  private func reportIfUnclaimed(_ info: TransactionInfo) {
    guard info.appAccountToken == nil, !isOurs(nil) else { return }
    let error = PaymentError(
      .notEntitled,
      "this purchase of \(info.productId) has no appAccountToken, so it stays unfinished; "
        + "pass adoptsTokenless: true to give it to the signed-in user")
    failures.append(StoreWorkFailed(work: "grant transaction \(info.transactionId)", error: error))
  }
}
