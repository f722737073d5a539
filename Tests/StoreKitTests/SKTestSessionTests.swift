import ShopbellStoreKitTest
import ShopbellTesting
import Testing

/// Each test has a store of its own, which its session drives, so these run side by side.
@MainActor @Suite(.storeKit(catalog, start: start)) struct SKTestSessionTests {
  private static let file = URL(filePath: #filePath).resolvingSymlinksInPath()
    .appending(path: "../../../Scenarios/Products.storekit").standardized
  private let session: SKTestSession

  init() throws { session = try SKTestSession(contentsOf: Self.file) }

  private func renewal(of transaction: Transaction) async throws -> SubscriptionRenewalInfo {
    try #require(await transaction.subscriptionStatus).renewalInfo.payloadValue
  }

  @Test func settingsReachTheStoreAndAResetUndoesThem() async throws {
    (session.storefront, session.locale) = ("DEU", Locale(identifier: "de_DE"))
    (session.askToBuyEnabled, session.timeRate) = (true, .oneRenewalEveryMinute)
    try await session.setSimulatedError(.generic(.unknown), forAPI: .appStoreSync)
    #expect(try await product("unlock").displayPrice.hasSuffix("€"))
    #expect(session.storefront == "DEU" && session.askToBuyEnabled)
    session.resetToDefaultState()
    #expect(session.storefront == "USA" && session.locale.identifier == "en_US")
    #expect(!session.askToBuyEnabled && session.timeRate == .realTime)
    #expect(await session.simulatedError(forAPI: .appStoreSync) == nil)
  }

  @Test func aPurchaseFromOutsideAndItsRefundComeAsUpdates() async throws {
    let updates = Listener()
    let bought = try await session.buyProduct(identifier: "coins", options: [.quantity(2)])
    try await store.settle()
    try session.refundTransaction(identifier: UInt(bought.id))
    try await store.settle()
    #expect(updates.transactions.map(\.revocationDate) == [nil, start])
    #expect(bought.purchasedQuantity == 2)
    #expect(session.allTransactions().map(\.cancelDate) == [start])
  }

  @Test func clearingDropsTheUpdatesThatNobodyHasHeard() async throws {
    try session.buyProduct(productIdentifier: "unlock")
    session.clearTransactions()
    let updates = Listener()
    try await store.settle()
    #expect(updates.heard.isEmpty && session.allTransactions().isEmpty)
  }

  @Test func requestsToBuyAreListedInOrderAndDecidedSingly() async throws {
    try await buy("pass")
    session.askToBuyEnabled = true
    for id in ["unlock", "coins"] { _ = try await product(id).purchase() }
    let pending = session.allTransactions().filter(\.pendingAskToBuyConfirmation)
    try #require(pending.map(\.productIdentifier) == ["unlock", "coins"])
    try session.declineAskToBuyTransaction(identifier: pending[1].identifier)
    try session.approveAskToBuyTransaction(identifier: pending[0].identifier)
    let all = session.allTransactions()
    #expect(all.map(\.productIdentifier) == ["pass", "coins", "unlock"])
    #expect(all.map(\.state) == [.purchased, .failed, .purchased])
    #expect(throws: SKTestError(.noTransactionFound)) {
      try session.approveAskToBuyTransaction(identifier: pending[1].identifier)
    }
  }

  @Test func anInterruptedPurchaseWaitsForItsOwnResolution() async throws {
    session.interruptedPurchasesEnabled = true
    await #expect(throws: StoreKitError.self) { try await buy("unlock") }
    let outside = try await session.buyProduct(identifier: "pass")
    session.interruptedPurchasesEnabled = false
    let issues = session.allTransactions()
    try #require(issues.map(\.hasPurchaseIssue) == [true, true])
    try session.resolveIssueForTransaction(identifier: issues[0].identifier)
    try session.deleteTransaction(identifier: UInt(outside.id))
    #expect(await productIDs(Transaction.currentEntitlements) == ["unlock"])
    #expect(session.allTransactions().map(\.state) == [.failed, .purchased])
  }

  @Test func aFixedRateShortensPeriodsGraceAndRetry() async throws {
    session.timeRate = .oneRenewalEveryTenSeconds
    let plan = try await buy("pro.yearly")
    try await store.perform(.advance(by: .seconds(10)))
    #expect(session.allTransactions().map(\.expirationDate) == [start + 10, start + 20])
    (session.shouldEnterBillingRetryOnRenewal, session.billingGracePeriodIsEnabled) = (true, true)
    for state in [SubscriptionRenewalState.inGracePeriod, .inBillingRetryPeriod, .expired] {
      try await store.perform(.advance(by: .seconds(10)))
      #expect(await plan.subscriptionStatus?.state == state)
    }
  }

  @Test(arguments: [("news.weekly", 180.0), ("basic.monthly", 300), ("basic.yearly", 3600)])
  func aMonthlyRateFollowsApplesTable(id: String, seconds: Double) async throws {
    session.timeRate = .monthlyRenewalEveryFiveMinutes
    try await buy(id)
    try session.forceRenewalOfSubscription(productIdentifier: id)
    #expect(session.allTransactions().last?.expirationDate == start + seconds)
  }

  @Test func aForcedRenewalCanFailAndResolvingEndsTheRetry() async throws {
    let plan = try await buy("basic.monthly")
    session.shouldEnterBillingRetryOnRenewal = true
    try session.forceRenewalOfSubscription(productIdentifier: "basic.monthly")
    #expect(await plan.subscriptionStatus?.state == .inBillingRetryPeriod)
    #expect(session.allTransactions().map(\.hasPurchaseIssue) == [true])
    try session.resolveIssueForTransaction(identifier: UInt(plan.id))
    #expect(await plan.subscriptionStatus?.state == .subscribed)
    #expect(session.shouldEnterBillingRetryOnRenewal)
  }

  @Test func aSubscriptionCanBeCancelledExpiredRevivedAndDeleted() async throws {
    let plan = try await buy("basic.monthly")
    for _ in 0..<2 { try session.disableAutoRenewForTransaction(identifier: UInt(plan.id)) }
    #expect(session.allTransactions().map(\.autoRenewingEnabled) == [false])
    try session.enableAutoRenewForTransaction(identifier: UInt(plan.id))
    #expect(try await renewal(of: plan).willAutoRenew)
    try session.expireSubscription(productIdentifier: "basic.monthly")
    #expect(await plan.subscriptionStatus?.state == .expired)
    try await store.perform(.advance(by: .days(2)))
    try session.enableAutoRenewForTransaction(identifier: UInt(plan.id))
    #expect(session.allTransactions().map(\.purchaseDate) == [start, start])
    #expect(await plan.subscriptionStatus?.state == .subscribed)
    try session.deleteTransaction(identifier: UInt(plan.id))
    #expect(session.allTransactions().isEmpty)
  }

  @Test func aPriceRiseCanBeAcceptedOrDeclined() async throws {
    let plan = try await buy("basic.monthly")
    try session.requestPriceIncreaseConsentForTransaction(identifier: UInt(plan.id))
    #expect(session.allTransactions().map(\.isPendingPriceIncreaseConsent) == [true])
    try session.consentToPriceIncreaseForTransaction(identifier: UInt(plan.id))
    #expect(try await renewal(of: plan).priceIncreaseStatus == .agreed)
    try session.requestPriceIncreaseConsentForTransaction(identifier: UInt(plan.id))
    try session.declinePriceIncreaseForTransaction(identifier: UInt(plan.id))
    #expect(try await !renewal(of: plan).willAutoRenew)
  }

  @Test func testOptionsBackdateAndApplyOffers() async throws {
    let earlier = start - 70 * 86_400
    try await session.buyProduct(identifier: "basic.monthly", options: [.purchaseDate(earlier)])
    #expect(session.allTransactions().count == 3)
    session.clearTransactions()
    let lapsed = try await session.buyProduct(
      identifier: "basic.monthly",
      options: [.purchaseDate(earlier, renewalBehavior: .cancelImmediately)])
    #expect(await lapsed.subscriptionStatus?.state == .expired)
    session.clearTransactions()
    let redeemed = try await session.buyProduct(
      identifier: "pro.monthly", options: [.codeOffer(referenceName: "WELCOME")])
    try await session.buyProduct(
      identifier: "pro.monthly", options: [.promotionalOffer(id: "half-price")])
    #expect(redeemed.offer != nil)
    #expect(try await renewal(of: redeemed).offer?.id == "half-price")
  }

  @Test func simulatedErrorsAreThrownAndCanBeReadBack() async throws {
    let unlock = try await buy("unlock")
    try await session.setSimulatedError(.purchase(.invalidOfferPrice), forAPI: .purchase)
    try await session.setSimulatedError(.refundRequest(.ineligible), forAPI: .refundRequest)
    await #expect(throws: Product.PurchaseError.invalidOfferPrice) { try await buy("coins") }
    await #expect(throws: Transaction.RefundRequestError.ineligible) {
      try await unlock.beginRefundRequest(in: session)
    }
    #expect(session.allTransactions().map(\.state) == [.purchased, .failed])
    #expect(await session.simulatedError(forAPI: .purchase) == .purchase(.invalidOfferPrice))

    for error in [VerificationResult<Any>.VerificationError.invalidSignature, .invalidEncoding] {
      try await session.setSimulatedError(.verification(error), forAPI: .verification)
      guard case .unverified(_, let found) = await Transaction.latest(for: "unlock") else {
        throw CancellationError()
      }
      #expect("\(found)" == "\(error)")
    }

    let offline = SKTestFailures.LoadProducts.generic(.networkError(URLError(.timedOut)))
    try await session.setSimulatedError(offline, forAPI: .loadProducts)
    #expect(await session.simulatedError(forAPI: .loadProducts) == offline)
    await #expect(throws: StoreKitError.self) { try await product("unlock") }
    try await session.setSimulatedError(nil, forAPI: .loadProducts)
    #expect(try await product("unlock").id == "unlock")
  }

  @Test func theOldFailureSwitchFailsPurchases() async throws {
    (session.failTransactionsEnabled, session.failureError) = (true, .invalidSignature)
    await #expect(throws: Product.PurchaseError.invalidOfferSignature) { try await buy("coins") }
    session.failTransactionsEnabled = false
    #expect(try await buy("coins").productID == "coins")
  }

  @Test func theRefundSheetIsGrantedAtOnce() async throws {
    #expect(try await buy("unlock").beginRefundRequest(in: session) == .success)
    #expect(await productIDs(Transaction.currentEntitlements).isEmpty)
  }

  @Test func eachMistakeHasItsCode() async throws {
    let unlock = UInt(try await buy("unlock").id)
    let mistakes: [(SKTestError.Code, () throws -> Void)] = [
      (.invalidProductIdentifier, { try session.buyProduct(productIdentifier: "nothing") }),
      (.invalidProductType, { try session.expireSubscription(productIdentifier: "unlock") }),
      (.noSubscriptionFound, { try session.expireSubscription(productIdentifier: "pro.yearly") }),
      (.noTransactionFound, { try session.refundTransaction(identifier: 7) }),
      (.invalidAction, { try session.resolveIssueForTransaction(identifier: unlock) }),
      (.invalidURL, { _ = try SKTestSession(contentsOf: #require(URL(string: "about:blank"))) }),
      (.fileNotFound, { _ = try SKTestSession(configurationFileNamed: "Missing") }),
      (.invalidAction, { _ = try SKTestSession(configurationFileNamed: "Wallpapers") }),
    ]
    for (code, mistake) in mistakes { #expect(throws: SKTestError(code), performing: mistake) }
  }
}
