import ShopbellStoreKit
import ShopbellTesting
import Testing

@MainActor @Suite(.storeKit(catalog, start: start)) struct SheetTests {
  /// Not `Sendable`, like a test's own stand-in for a scene.
  private final class Scene {}

  private let scene = Scene()
  private var sheets: DeviceSheets { get throws { try store.device.sheets } }

  @Test func aPurchaseCanBeConfirmedInAnyObject() async throws {
    let result = try await product("coins").purchase(confirmIn: scene, options: [.quantity(3)])
    guard case .success(.verified(let transaction)) = result else { throw CancellationError() }
    #expect(transaction.purchasedQuantity == 3)
  }

  @Test func aRefundRequestWaitsForTheStoreAndCannotBeRepeated() async throws {
    let (updates, unlock) = (Listener(), try await buy("unlock"))
    #expect(try await unlock.beginRefundRequest(in: scene) == .success)
    #expect(try store.simulator.account(of: "alice").refundRequestIds == [String(unlock.id)])
    await #expect(throws: Transaction.RefundRequestError.duplicateRequest) {
      try await Transaction.beginRefundRequest(for: unlock.id, in: scene)
    }
    await #expect(throws: Transaction.RefundRequestError.failed) {
      try await Transaction.beginRefundRequest(for: 1, in: scene)
    }
    try await store.perform(.refund("alice", "unlock", percent: 40))
    #expect(updates.transactions.map(\.revocationType) == [.proratedRefund])
    #expect(updates.transactions.map(\.revocationPercentage) == [40])
  }

  @Test func theTestCanCancelOrGrantARefund() async throws {
    let unlock = try await buy("unlock")
    try sheets.refund = .cancel
    #expect(try await unlock.beginRefundRequest(in: scene) == .userCancelled)
    #expect(try store.simulator.account(of: "alice").refundRequestIds.isEmpty)
    try sheets.refund = .grant
    #expect(try await unlock.beginRefundRequest(in: scene) == .success)
    #expect(await productIDs(Transaction.currentEntitlements).isEmpty)
  }

  @Test func theCustomerCancelsInTheManagementSheetOnce() async throws {
    let plan = try await buy("pro.monthly")
    try sheets.subscriptionChanges = [.cancel("alice", "pro.monthly")]
    try await AppStore.showManageSubscriptions(in: scene, subscriptionGroupID: "1001")
    #expect(try await plan.subscriptionStatus?.renewalInfo.payloadValue.willAutoRenew == false)
    try await AppStore.showManageSubscriptions(in: scene)
    #expect(
      try sheets.shown == [
        .manageSubscriptions(groupId: "1001"), .manageSubscriptions(groupId: nil),
      ])
  }

  @Test func anOfferCodeGivesATransactionAndNoCodeGivesNone() async throws {
    let updates = Listener()
    try await AppStore.presentOfferCodeRedeemSheet(in: scene)
    let error = await #expect(throws: StoreKitError.self) {
      try await AppStore.presentOfferCodeRedeemSheet(from: scene)
    }
    guard case .userCancelled = error else { throw CancellationError() }

    try sheets.offerCode = "WELCOME"
    let redeemed = try await AppStore.presentOfferCodeRedeemSheet(from: scene).payloadValue
    try await store.settle()
    #expect(redeemed.productID == "pro.monthly")
    #expect(updates.transactions.map(\.id) == [redeemed.id])
  }

  @Test func anInjectedErrorStopsEachSheet() async throws {
    let unlock = try await buy("unlock")
    try await store.perform(
      .injectError(.refundRequest, .refundFailed), .injectError(.offerCodeRedeem, .network),
      .injectError(.manageSubscriptions, .invalidPresentation))
    await #expect(throws: Transaction.RefundRequestError.failed) {
      try await unlock.beginRefundRequest(in: scene)
    }
    await #expect(throws: StoreKitError.self) {
      try await AppStore.presentOfferCodeRedeemSheet(in: scene)
    }
    let error = await #expect(throws: StoreKitError.self) {
      try await AppStore.showManageSubscriptions(in: scene)
    }
    guard case .invalidPresentationContext = error else { throw CancellationError() }
  }

  @Test func eachCauseGivesOneMessage() async throws {
    let messages = Listener { Message.messages }
    try await buy("pro.monthly")
    try await store.perform(
      .askConsent("alice", "pro.monthly"), .acceptPrice("alice", "pro.monthly"), .grace(days: 3),
      .failBilling(), .advance(by: .months(1)), .advance(by: .days(5)))
    #expect(messages.heard.map(\.reason) == [.priceIncreaseConsent, .billingIssue])

    try messages.heard.last?.display(in: scene)
    AppStore.requestReview(in: scene)
    try await store.settle()
    #expect(try sheets.shown == [.billingIssue, .review])
  }

  @Test func aLaunchBringsOnlyTheMessagesThatStillHold() async throws {
    try await buy("pro.yearly")
    try await buy("news.yearly")
    try await store.perform(
      .cancel("alice", "pro.yearly"), .advance(by: .months(14)),
      .askConsent("alice", "news.yearly"))
    try await store.relaunch()
    try await store.perform(
      .askConsent("alice", "news.yearly"), .acceptPrice("alice", "news.yearly"))
    let messages = Listener { Message.messages }
    try await store.settle()
    #expect(messages.heard.map(\.reason) == [.winBackOffer])
  }
}
