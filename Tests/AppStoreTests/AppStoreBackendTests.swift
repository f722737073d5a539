// Elsewhere the backend calls Apple's StoreKit, which no test here can drive.
#if os(Linux)
  import Foundation
  import ShopbellAppStore
  import ShopbellReceipts
  import ShopbellTesting
  import Testing

  let catalog = try! Catalog(named: "Scenarios/Products.storekit")

  private final class Promotions: PaymentQueueDelegate {
    func paymentQueue(_ queue: PaymentQueue, shouldAddPromoted payment: Payment) -> Bool { true }
    func paymentQueue(
      _ queue: PaymentQueue, shouldContinue payment: Payment, in storefront: StorefrontInfo
    ) -> Bool { storefront.countryCode != "DEU" }
  }

  @Suite(.storeKit(catalog)) struct AppStoreBackendTests {
    private let queue = PaymentQueue(backend: AppStoreBackend())
    private var store: StoreKitSession { get throws { try .current } }

    private func error(buying payment: Payment) async -> PaymentError.Code? {
      await #expect(throws: PaymentError.self) { try await queue.purchase(payment) }?.code
    }

    private func connect() async throws {
      queue.reconnect()
      try await store.settle { queue.storefront != nil }
    }

    @Test func listingsHaveEveryTermThatTheStoreGives() async throws {
      try await store.perform(.storefront("alice", code: "DEU"), .buy("alice", "news.weekly"))
      let ids = catalog.products.map(\.id)
      let listings = try await queue.products(for: ids).products
      #expect(try listings == store.device.products(for: ids))
      let plan = try #require(listings.first { $0.id == "pro.monthly" }?.subscription)
      #expect(plan.promotionalOffers.map(\.price) == ["4.99"])
      #expect(plan.winBackOffers.map(\.period) == [.months(3)])
    }

    @Test func aPaymentKeepsItsQuantityTokenAndAskToBuy() async throws {
      let payment = Payment(productId: "coins", quantity: 3, appAccountToken: UUID())
      let info = try await queue.purchase(payment).signed?.unverifiedPayload
      #expect(info?.quantity == 3 && info?.appAccountToken == payment.appAccountToken)
      let asked = try await queue.purchase(Payment(productId: "unlock", simulatesAskToBuy: true))
      #expect(asked.state == .deferred)
    }

    @Test(arguments: [
      PaymentError.Code.cancelled, .unknown, .network, .system, .notInStorefront, .notEntitled,
      .unsupported, .invalidQuantity, .productUnavailable, .notAllowed, .ineligibleForOffer,
      .invalidOfferId, .invalidOfferPrice, .invalidOfferSignature, .missingOfferParameters,
    ])
    func anErrorKeepsItsCode(code: PaymentError.Code) async throws {
      try await store.perform(.injectError(.purchase, code))
      #expect(await error(buying: Payment(productId: "unlock")) == code)
    }

    @Test func whatCannotBeBoughtAsAskedIsNotCharged() async throws {
      let (plan, signature) = ("pro.monthly", OfferSignature(jws: "a.b.c"))
      #expect(await error(buying: Payment(productId: "typo")) == .productUnavailable)
      #expect(await error(buying: Payment(productId: plan, offerId: "typo")) == .invalidOfferId)
      for payment in [
        Payment(productId: plan, offerId: "half-price"),
        Payment(productId: plan, offerSignature: signature),
      ] {
        #expect(await error(buying: payment) == .missingOfferParameters)
      }
      #expect(try store.simulator.account(of: "alice").charged == .zero)
    }

    @Test(arguments: [false, true]) func aSignedOfferApplies(isLegacy: Bool) async throws {
      let signer = try OfferSigner(keyId: "KEY")
      let shop = try StoreSimulator(catalog: catalog, offerVerifier: signer.verifier)
      try shop.perform(.buy("alice", "pro.monthly"), .expire("alice", "pro.monthly"))
      let request = OfferRequest(
        bundleId: shop.bundleId, productId: "pro.monthly", offerId: "half-price")
      let stamp = OfferStamp(date: shop.now)
      let payment = Payment(
        productId: "pro.monthly", offerId: "half-price",
        offerSignature: try isLegacy
          ? signer.signLegacy(request, stamp: stamp) : signer.sign(request, stamp: stamp))
      let bought = try await StoreKitSession(device: shop.device(for: "alice")).run { _ in
        try await queue.purchase(payment)
      }
      #expect(bought.signed?.unverifiedPayload.price == "4.99")
    }

    @Test func aWinBackOfferNeedsNoSignature() async throws {
      try store.simulator.run("buy alice pro.monthly no-renewal\nfinish alice\nadvance 3 months")
      let bought = try await queue.purchase(Payment(productId: "pro.monthly", offerId: "come-back"))
      #expect(bought.signed?.unverifiedPayload.price == "14.99")
    }

    @Test func theDelegateDecidesOnPromotionsAndStorefronts() async throws {
      let delegate = Promotions()
      queue.delegate = delegate
      try await connect()
      try await store.perform(.promote("alice", "unlock"))
      try await store.settle { queue.transactions.map(\.state) == [.purchased] }
      #expect(try store.simulator.account(of: "alice").access == ["unlock"])

      try await store.perform(.storefront("alice", code: "DEU", duringPurchase: true))
      #expect(await error(buying: Payment(productId: "coins")) == .notInStorefront)
      try await store.settle { queue.storefront == StorefrontInfo(countryCode: "DEU") }
      withExtendedLifetime(delegate) {}
    }

    @Test func aRefundIsNoPurchase() async throws {
      queue.finish(try await queue.purchase(Payment(productId: "unlock")))
      await queue.settle()
      let recorder = EventRecorder(queue.center)
      try await store.perform(.refund("alice", "unlock"))
      await queue.settle()
      #expect(recorder.events(of: TransactionsRevoked.self).map(\.productIds) == [["unlock"]])
      #expect(recorder.events(of: TransactionsUpdated.self).isEmpty)
    }

    @Test func aRestoreBringsOnlyWhatLasts() async throws {
      for id in ["unlock", "coins", "pass", "pro.monthly"] {
        queue.finish(try await queue.purchase(Payment(productId: id)))
      }
      await queue.settle()
      #expect(try await Set(queue.restore().map(\.payment.productId)) == ["unlock", "pro.monthly"])
    }
  }
#endif
