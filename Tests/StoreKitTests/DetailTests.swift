import ShopbellReceipts
import ShopbellStoreKit
import ShopbellTesting
import Testing

/// This file does not import Observation.
@Observable private final class Paywall { var isPro = false }

@MainActor @Suite(.storeKit(catalog, start: start)) struct DetailTests {
  private func json(_ data: Data) throws -> [String: Any] {
    try #require(JSONSerialization.jsonObject(with: data) as? [String: Any])
  }

  private func eligibility(_ isAllowed: Bool, for id: String) -> Product.PurchaseOption {
    let claims = #"{"productId":"\#(id)","allowIntroductoryOffer":\#(isAllowed)}"#
    return .introductoryOfferEligibility(
      compactJWS: try! StoreSigner().sign(json: Data(claims.utf8)))
  }

  @Test func observationComesWithTheImport() async {
    let paywall = Paywall()
    await confirmation { changed in
      withObservationTracking {
        _ = paywall.isPro
      } onChange: {
        changed()
      }
      paywall.isPro = true
    }
  }

  @Test func periodsAreWrittenInWords() async throws {
    let plan = try await product("pro.monthly")
    var style = plan.subscriptionPeriodFormatStyle
    let periods: [SubscriptionPeriod] = [.everyThreeDays, .everyTwoWeeks, .monthly, .yearly]
    // A month from 31 January ends on 28 February, and is a month all the same.
    #expect(
      periods.map { $0.formatted(style, referenceDate: start) } == [
        "three days", "two weeks", "one month", "one year",
      ])
    style.style = .wide
    #expect(SubscriptionPeriod.everySixMonths.formatted(style) == "6 months")
    let days = Duration.UnitsFormatStyle(allowedUnits: [.days], width: .wide)
    #expect(SubscriptionPeriod.weekly.formatted(days.locale(.init(identifier: "en"))) == "7 days")
    #expect(
      SubscriptionPeriod.Unit.week.formatted(plan.subscriptionPeriodUnitFormatStyle) == "Week")
    let twoWeeks = DateComponents(subscriptionPeriod: .everyTwoWeeks)
    #expect(Calendar.current.date(byAdding: twoWeeks, to: start) == start + 14 * 86_400)
  }

  @Test func aProductsJSONHasXcodesKeys() async throws {
    let document = try json(await product("pro.monthly").jsonRepresentation)
    let attributes = try #require(document["attributes"] as? [String: Any])
    #expect(attributes["offerName"] as? String == "pro.monthly")
    #expect(attributes["icuLocale"] as? String == "en_US@currency=USD")
    #expect(attributes["subscriptionFamilyId"] as? String == "1001")
    let price = try #require((attributes["offers"] as? [[String: Any]])?.first)
    #expect(price["recurringSubscriptionPeriod"] as? String == "P1M")
    let types = (price["discounts"] as? [[String: Any]])?.map { $0["type"] as? String }
    #expect(types?.first == "AdhocOffer")
  }

  @Test func yourServerOverrulesTheStoreOnTheIntroductoryOffer() async throws {
    let plans = try await Product.products(for: catalog.products.map(\.id))
    let id = try #require(plans.first { $0.subscription?.introductoryOffer != nil }).id
    for option in [eligibility(true, for: "coins"), .introductoryOfferEligibility(compactJWS: "")] {
      await #expect(throws: Product.PurchaseError.invalidOfferSignature) {
        try await buy(id, option)
      }
    }
    #expect(try await buy(id, eligibility(false, for: id)).offer == nil)
    for _ in 0..<2 {
      try await store.perform(.expire("alice", id))
      #expect(try await buy(id, eligibility(true, for: id)).offer?.type == .introductory)
    }
  }

  @Test func promotionsKeepTheirOrderAndVisibility() async throws {
    #expect(try await Product.PromotionInfo.currentOrder.isEmpty)
    try await Product.PromotionInfo.updateProductOrder(byID: ["unlock", "coins"])
    var order = try await Product.PromotionInfo.currentOrder
    order[0].visibility = .hidden
    try await Product.PromotionInfo.updateAll(order.reversed())
    order = try await Product.PromotionInfo.currentOrder
    #expect(order.map(\.productID) == ["coins", "unlock"])
    #expect(order.map(\.visibility) == [.appStoreConnectDefault, .hidden])
  }

  @Test func anEntitlementStateMapsOnlyASuccess() {
    #expect(EntitlementTaskState.success(2).map { $0 * 3 }.value == 6)
    #expect(EntitlementTaskState<Int>.loading.flatMap { .success($0) }.value == nil)
  }

  @Test func withASignerEachValueIsTiedToItsDevice() async throws {
    let signer = try StoreSigner()
    let simulator = try StoreSimulator(catalog: catalog, signer: signer)
    let verifier = StoreVerifier(
      bundleId: simulator.bundleId, environments: [.sandbox], roots: [signer.rootCertificate])
    let otherId = try await StoreKitSession(device: simulator.device(for: "alice", named: "pad"))
      .run { _ in try #require(AppStore.deviceVerificationID) }
    try await StoreKitSession(device: simulator.device(for: "alice", named: "phone")).run { _ in
      let bought = try await buy("pro.monthly")
      let status = try #require(await bought.subscriptionStatus)
      let (result, id) = (status.transaction, try #require(AppStore.deviceVerificationID))
      let verified = try verifier.verify(Signed<TransactionInfo>(jws: result.jwsRepresentation))
      #expect(verified.belongs(toDevice: id) && !verified.belongs(toDevice: otherId))
      let app = try await AppTransaction.shared
      let digests = [
        bought.deviceVerification, status.renewalInfo.deviceVerification, app.deviceVerification,
      ]
      #expect(digests.map(\.count) == [48, 48, 48])

      #expect(try json(result.headerData)["alg"] as? String == "ES256")
      #expect(try json(result.payloadData)["productId"] as? String == "pro.monthly")
      #expect(result.signatureData.count == 64)
      let signedParts = result.jwsRepresentation.split(separator: ".").prefix(2)
      #expect(result.signedData == Data(signedParts.joined(separator: ".").utf8))
    }
  }

  @Test func aRevocationComesAheadOfALaterPurchaseInTheSameUpdate() async throws {
    let updates = Listener()
    let first = try await buy("unlock")
    try await store.settle()
    try store.simulator.transact { rules in
      for action in [StoreAction.buy("alice", "pass"), .refund("alice", "pass")] {
        try rules.perform(action)
      }
    }
    try store.simulator.transact { rules in
      for action in [StoreAction.refund("alice", "unlock"), .buy("alice", "unlock")] {
        try rules.perform(action)
      }
    }
    try await store.settle()
    #expect(updates.transactions.map(\.productID) == ["pass", "pass", "unlock", "unlock"])
    #expect(updates.transactions.suffix(2).map { $0.id == first.id } == [true, false])
  }
}
