import ShopbellStoreKit
import ShopbellTesting
import Testing

/// StoreKit's names work when nothing but JSON passes between them and their store.
@MainActor @Suite struct ChannelTests {
  func makeDevice() throws -> SimulatedDevice {
    try StoreSimulator(catalog: catalog, start: start).device(for: "alice")
  }

  @Test func theOtherSuitesPassOverJSON() async throws {
    let (products, transactions, lookups) = (ProductTests(), TransactionTests(), LookupTests())
    let tests: [@MainActor () async throws -> Void] = [
      products.productsComeFromTheFileAndUnknownIdsAreLeftOut,
      products.pricesFollowTheStorefront,
      products.aSubscriptionDescribesItsTermsAndOffers,
      products.anIntroductoryOfferIsGivenOncePerGroup,
      products.optionsReachTheTransaction,
      products.lapsedSubscribersCanUseOffers,
      products.backingOutIsAResultAndNotAnError,
      products.refusalsBecomeStoreKitsErrors,
      products.aPromotedProductArrivesAsAnIntent,
      products.theAppTransactionNamesTheApp,
      transactions.updatesCarryRenewalsAndRefundsButNeitherPurchasesNorExpiry,
      transactions.anApprovalComesAsAnUpdateAndADeclineDoesNot,
      transactions.aRelaunchEndsTheLoopsAndBringsBackTheUnfinishedNewestFirst,
      transactions.anUnfinishedConsumableIsHandedBack,
      transactions.theHistoryLeavesOutFinishedConsumablesUnlessRefunded,
      transactions.entitlementsHoldOnlyWhatIsCurrent,
      transactions.statusFollowsGraceRetryAndExpiry,
      transactions.aDowngradeReturnsTheCurrentPlanAndChangesOnlyTheRenewalInfo,
      transactions.anInjectedVerificationErrorStillCarriesTheValue,
      lookups.historyAndStatusCanBeAskedForByProductGroupOrTransaction,
      lookups.olderSpellingsGiveTheSameAnswers,
    ]
    var names: Set<String> = []
    for test in tests {
      let device = try makeDevice()
      let channel = JSONChannel(to: device)
      try await StoreKitSession(device: device, channel: channel).run { _ in try await test() }
      names.formUnion(channel.names.items)
    }
    #expect(
      names == [
        "account", "products", "introOfferEligibility", "transactions", "subscriptions",
        "appTransaction", "verificationError", "purchase", "finish", "restore",
      ])
  }

  @Test func theStoresTimeAndSnapshotCrossToo() async throws {
    let device = try makeDevice()
    let backend = ChannelBackend(JSONChannel(to: device))
    try device.simulator.run("buy alice unlock\nadvance 2 days")
    #expect(try backend.time() == start + 2 * 86_400)
    #expect(try backend.snapshot().transactions.map(\.unverifiedPayload.productId) == ["unlock"])
  }

  @Test func anAppNeedsOnlyTheChannelAndNoSession() async throws {
    let device = try makeDevice()
    let client = StoreKitClient(channel: JSONChannel(to: device), center: EventCenter())
    try await client.launch()
    defer { client.quit() }
    try await StoreKitScope.$ofTask.withValue(StoreKitScope(client: client)) { @MainActor in
      #expect(throws: StoreKitSessionError.self) { try StoreKitSession.current }
      #expect(AppStore.canMakePayments)
      try await buy("pro.monthly")
      try device.simulator.run("advance 1 month\ncancel alice pro.monthly")
      let renewal = await Transaction.updates.first { @Sendable _ in true }
      #expect(try renewal?.payloadValue.reason == .renewal)
      #expect(await productIDs(Transaction.currentEntitlements) == ["pro.monthly"])
      try device.simulator.run("advance 1 month")
      #expect(await productIDs(Transaction.currentEntitlements).isEmpty)
    }
  }
}
