import ShopbellStoreKit
import ShopbellTesting
import Testing

@MainActor @Suite(.storeKit(catalog, start: start)) struct TransactionTests {
  @Test func updatesCarryRenewalsAndRefundsButNeitherPurchasesNorExpiry() async throws {
    let updates = Listener()
    let first: StoreKit.Transaction = try await buy("basic.monthly")
    try await buy("pro.monthly")
    try await store.settle()
    #expect(updates.heard.isEmpty)

    try await store.perform(.advance(by: .months(1)))
    let renewal = try #require(updates.transactions.first)
    #expect(renewal.reason == .renewal && renewal.originalID == first.id)
    #expect(renewal.purchaseDate == start + 28 * 86400)

    try await store.perform(.cancel("alice", "pro.monthly"), .advance(by: .months(2)))
    #expect(updates.heard.count == 1)
    try await store.perform(.refund("alice", "pro.monthly", reason: .appIssue))
    #expect(updates.transactions.map(\.id) == [renewal.id, renewal.id])
    #expect(updates.transactions.map(\.revocationReason) == [nil, .developerIssue])
  }

  @Test func anApprovalComesAsAnUpdateAndADeclineDoesNot() async throws {
    let updates = Listener()
    for id in ["coins", "unlock"] {
      let result = try await product(id).purchase(options: [.simulatesAskToBuyInSandbox(true)])
      #expect("\(result)" == "pending")
    }
    try await store.perform(.decline("alice", "coins"), .approve("alice", "unlock"))
    #expect(updates.transactions.map(\.productID) == ["unlock"])
  }

  @Test func aRelaunchEndsTheLoopsAndBringsBackTheUnfinishedNewestFirst() async throws {
    let old = Listener()
    try await buy("unlock")
    try await buy("coins", finishing: false)
    try await buy("pass", finishing: false)
    try await store.relaunch()
    await old.task?.value
    let new = Listener()
    try await store.settle()
    #expect(new.transactions.map(\.productID) == ["pass", "coins"])
    #expect(await productIDs(Transaction.unfinished) == ["pass", "coins"])
  }

  @Test func anUnfinishedConsumableIsHandedBack() async throws {
    let first = try await buy("coins", finishing: false)
    #expect(try await buy("coins").id == first.id)
    #expect(try await buy("coins").id != first.id)
  }

  @Test func theHistoryLeavesOutFinishedConsumablesUnlessRefunded() async throws {
    for id in ["coins", "unlock", "pro.monthly"] { try await buy(id) }
    try store.simulator.perform(.advance(by: .months(1)))
    #expect(await productIDs(Transaction.all) == ["pro.monthly", "pro.monthly", "unlock"])
    #expect(await Transaction.latest(for: "coins") == nil)
    #expect(try await product("pro.monthly").latestTransaction?.payloadValue.reason == .renewal)
    try store.simulator.perform(.refund("alice", "coins"))
    #expect(try await Transaction.latest(for: "coins")?.payloadValue.revocationDate != nil)
  }

  @Test func entitlementsHoldOnlyWhatIsCurrent() async throws {
    for id in ["coins", "unlock", "pass", "pass", "basic.yearly", "pro.monthly"] {
      try await buy(id)
    }
    #expect(await productIDs(Transaction.currentEntitlements) == ["pro.monthly", "pass", "unlock"])
    #expect(try await Transaction.latest(for: "basic.yearly")?.payloadValue.isUpgraded == true)
    #expect(await Transaction.currentEntitlement(for: "basic.yearly") == nil)
    try store.simulator.run("refund alice unlock\ncancel alice pro.monthly\nadvance 1 month")
    #expect(await productIDs(Transaction.currentEntitlements) == ["pass"])
  }

  @Test func statusFollowsGraceRetryAndExpiry() async throws {
    #expect(try await Product.SubscriptionInfo.status(for: "1001").isEmpty)
    let statuses = Listener { Product.SubscriptionInfo.Status.updates }
    let plan = try await buy("pro.monthly")
    try await store.perform(.grace(days: 16), .failBilling(), .advance(by: .months(1)))
    let renewal = try #require(await plan.subscriptionStatus).renewalInfo.payloadValue
    #expect(renewal.isInBillingRetry && renewal.gracePeriodExpirationDate == start + 44 * 86400)
    #expect(await productIDs(Transaction.currentEntitlements) == ["pro.monthly"])

    try await store.perform(.advance(by: .days(16)))
    #expect(await productIDs(Transaction.currentEntitlements).isEmpty)
    try await store.perform(.advance(by: .days(60)))
    #expect(
      statuses.heard.map(\.state) == [.subscribed, .inGracePeriod, .inBillingRetryPeriod, .expired])
    #expect(try statuses.heard.last?.renewalInfo.payloadValue.expirationReason == .billingError)
  }

  @Test func aDowngradeReturnsTheCurrentPlanAndChangesOnlyTheRenewalInfo() async throws {
    let pro = try await buy("pro.monthly")
    #expect(try await buy("basic.monthly").id == pro.id)
    #expect(
      try await pro.subscriptionStatus?.renewalInfo.payloadValue.autoRenewPreference
        == "basic.monthly")
    try await store.perform(.cancel("alice", "pro.monthly"))
    #expect(try await pro.subscriptionStatus?.renewalInfo.payloadValue.autoRenewPreference == nil)
  }

  @Test func anInjectedVerificationErrorStillCarriesTheValue() async throws {
    let unlock = try await buy("unlock")
    let jws = try #require(await Transaction.latest(for: "unlock")).jwsRepresentation
    let verifier = LocalTestingVerifier(bundleId: unlock.appBundleID)
    #expect(try verifier.verify(TransactionInfo.self, jws: jws).transactionId == "\(unlock.id)")

    try await store.perform(.injectError(.verification, .revokedCertificate))
    let result = try #require(await Transaction.latest(for: "unlock"))
    #expect(result.unsafePayloadValue.id == unlock.id)
    #expect(throws: VerificationResult<Transaction>.VerificationError.revokedCertificate) {
      try result.payloadValue
    }
  }
}
