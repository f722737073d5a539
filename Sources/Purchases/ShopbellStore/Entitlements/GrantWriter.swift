import Foundation

/// Verifies what the store says, and keeps the app's storage in step with it.
///
/// Its callers are the payment queue's serial jobs, so no two calls overlap.
actor GrantWriter {
  private let verifier: any PayloadVerifier
  private let storage: any GrantStore
  private let appAccountToken: UUID?
  private let adoptsTokenless: Bool
  private var holdings = Holdings()
  private var isLoaded = false
  private var awaitingGrant: [(entry: PaymentTransaction, key: Holdings.Key)] = []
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
      for grant in try await storage.loadGrants() {
        guard let transaction = verify(grant.transaction) else { continue }
        holdings.load(transaction, id: grant.transactionId)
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
      reportIfRefused(entry)
      guard let transaction = entry.signed.flatMap(verify) else { continue }
      holdings.learn(transaction, isDelivery: true)
      awaitingGrant.append((entry, Holdings.Key(transaction.payload)))
    }
  }

  func learn(_ transactions: [Signed<TransactionInfo>], renewalInfos: [Signed<RenewalInfo>]) {
    for info in renewalInfos.compactMap(verify) { holdings.learn(info) }
    for transaction in transactions.compactMap(verify) {
      holdings.learn(transaction, isDelivery: false)
    }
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
    for (id, transaction) in holdings.unsaved {
      do {
        try await storage.save(Grant(transaction, id: id))
        holdings.markSaved(transaction, id: id)
      } catch {
        let work = "save the grant of transaction \(transaction.transactionId)"
        failures.append(StoreWorkFailed(work: work, error: error))
      }
    }
    defer { awaitingGrant.removeAll { holdings.isSaved($0.key) } }
    return awaitingGrant.filter { holdings.isSaved($0.key) }.map(\.entry)
  }

  /// What is known now, and what went wrong since the last call.
  func takeResults() -> (Holdings, [StoreWorkFailed]) {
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

  /// Another user's transaction waits for them in silence, unless this user asked and got it.
  private func reportIfRefused(_ entry: PaymentTransaction) {
    guard let info = entry.signed?.unverifiedPayload, !isOurs(info.appAccountToken) else { return }
    let asker = entry.payment.appAccountToken
    let reason: String
    if info.appAccountToken == nil {
      // No user will ever finish it, and the store hands it back at each new purchase.
      reason =
        "this purchase of \(info.productId) has no appAccountToken, so it stays unfinished; "
        + "pass adoptsTokenless: true to give it to the signed-in user"
    } else if asker == nil || asker == appAccountToken || entry.state == .restored {
      reason =
        "the store answered with a purchase of \(info.productId) that has another user's "
        + "appAccountToken, and charged nothing; that user must sign in to receive it"
    } else {
      return
    }
    let error = PaymentError(.notEntitled, reason)
    failures.append(StoreWorkFailed(work: "grant transaction \(info.transactionId)", error: error))
  }
}
