import Foundation
import ShopbellReceipts
import ShopbellStoreKit
import ShopbellTesting
import TestSupport
import Testing

private let receiptSigner = try! StoreSigner()

/// Notes each receipt that is signed.
private struct WatchedSigner: PayloadSigner {
  let receipts = Log<AppReceipt>()

  func sign(json: Data) -> String { receiptSigner.sign(json: json) }

  func sign(_ receipt: AppReceipt, deviceId: Data?) throws -> Data {
    receipts.append(receipt)
    return try receiptSigner.sign(receipt, deviceId: deviceId)
  }
}

@MainActor @Suite struct SKReceiptTests {
  func session(signer: any PayloadSigner = receiptSigner, offers: (any OfferVerifier)? = nil) throws
    -> StoreKitSession
  {
    let simulator = try StoreSimulator(catalog: catalog, signer: signer, offerVerifier: offers)
    return StoreKitSession(device: try simulator.device(for: "alice"))
  }

  func receipt(at url: URL? = receiptURL) throws -> AppReceipt? {
    guard let data = try? Data(contentsOf: #require(url)) else { return nil }
    let verifier = StoreVerifier(
      bundleId: "com.example.app", environments: [.sandbox], roots: [receiptSigner.rootCertificate])
    let deviceId = withUnsafeBytes(of: try #require(AppStore.deviceVerificationID).uuid) {
      Data($0)
    }
    return try verifier.verify(receipt: data, deviceId: deviceId).payload
  }

  @Test func theReceiptIsMissingUntilAPurchaseAndStaleUntilARefresh() async throws {
    try await session().run { store in
      let (url, watcher) = (Bundle.main.appStoreReceiptURL, QueueWatcher())
      #expect(url?.lastPathComponent == "sandboxReceipt")
      #expect(try receipt(at: url) == nil)
      try await watcher.buy("coins")
      #expect(try receipt(at: url)?.purchases.map(\.productId) == ["coins"])
      try await watcher.buy("unlock")

      try await store.relaunch()
      try store.simulator.run("buy alice pro.monthly")
      #expect(try receipt()?.purchases.map(\.productId) == ["unlock"])
      #expect(try await watcher.start(SKReceiptRefreshRequest()) == ["request finished"])
      #expect(try receipt()?.purchases.map(\.productId).sorted() == ["pro.monthly", "unlock"])

      try store.simulator.run("reinstall alice")
      try await store.relaunch()
      #expect(try receipt() == nil)
    }
  }

  @Test func aStoreKit2PurchaseLeavesItMissingAndARefreshCanFail() async throws {
    try await session().run { store in
      try await buy("unlock")
      try await store.perform(.injectError(.sync, .network))
      let watcher = QueueWatcher(isAdded: false)
      #expect(try await watcher.start(SKReceiptRefreshRequest()) == ["request failed"])
      #expect(try receipt() == nil)
    }
  }

  @Test func aRevocationIsInTheReceipt() async throws {
    try await session().run { store in
      let watcher = QueueWatcher()
      try await watcher.buy("unlock")
      #expect(try await watcher.heard(after: .refund("alice", "unlock")) == ["unlock revoked"])
      #expect(try receipt()?.purchases.map(\.cancellationDate) == [store.simulator.now])
    }
  }

  @Test func aRefreshCanAskForAnExpiredVolumePurchase() async throws {
    let watched = WatchedSigner()
    try await session(signer: watched).run { store in
      let properties = [SKReceiptPropertyIsExpired: true, SKReceiptPropertyIsVolumePurchase: true]
      try await QueueWatcher().start(SKReceiptRefreshRequest(receiptProperties: properties))
      let issued = try #require(watched.receipts.items.first)
      #expect(issued.receiptType == "ProductionVPPSandbox")
      #expect(try #require(issued.expirationDate) < store.simulator.now)
    }
  }

  @Test(.enabled(if: Executable.system("openssl") != nil))
  func nothingIsSignedUntilTheAppAsksAndOpenSSLAcceptsIt() async throws {
    let (watched, folder) = (WatchedSigner(), try TemporaryFolder())
    var url: URL?
    try await session(signer: watched).run { _ in
      let watcher = QueueWatcher()
      for id in ["coins", "unlock"] { try await watcher.buy(id) }
      #expect(watched.receipts.items.isEmpty)
      for _ in 1...2 { url = Bundle.main.appStoreReceiptURL }
      #expect(watched.receipts.items.count == 1)
      try folder.write(receiptSigner.rootCertificate, to: "root.der")
      let openssl = try #require(Executable.system("openssl"))
      _ = try await openssl.run(["x509", "-in", "root.der", "-out", "root.pem"], in: folder.url)
      let verify = ["cms", "-verify", "-inform", "DER", "-CAfile", "root.pem", "-in", url!.path]
      let result = try await openssl.run(verify, in: folder.url)
      #expect(result.status == 0 && result.output.contains("unlock"), "\(result.errors)")
    }
    #expect(!FileManager.default.fileExists(atPath: try #require(url).path))
  }

  @Test func aClientKeepsTheFileInTheFolderThatItIsGiven() async throws {
    let folder = try TemporaryFolder()
    let device = try StoreSimulator(catalog: catalog).device(for: "alice")
    let client = StoreKitClient(
      channel: JSONChannel(to: device), center: EventCenter(), receiptFolder: folder.url)
    try await client.launch()
    try await StoreKitScope.$ofTask.withValue(StoreKitScope(client: client)) { @MainActor in
      try device.simulator.run("buy alice unlock")
      SKReceiptRefreshRequest().start()
      // It returns once the payment queue's jobs, and so the refresh, are done.
      try await AppStore.sync()
    }
    client.quit()
    let unsigned = try Data(contentsOf: folder.url.appending(path: "sandboxReceipt"))
    #expect(try JSONDecoder().decode(AppReceipt.self, from: unsigned).purchases.count == 1)
  }

  @Test func aDiscountIsSignedOverAnyUsername() async throws {
    let key = try OfferSigner(keyId: "KEY")
    try await session(offers: key.verifier).run { store in
      var request = OfferRequest(
        bundleId: store.simulator.bundleId, productId: "pro.monthly", offerId: "half-price")
      request.applicationUsername = "Not A UUID"
      let stamp = OfferStamp(date: store.simulator.now)
      let parts = try #require(key.signLegacy(request, stamp: stamp).legacy)
      let discount = SKPaymentDiscount(
        identifier: "half-price", keyIdentifier: "KEY", nonce: parts.nonce,
        signature: parts.signature.base64EncodedString(),
        timestamp: NSNumber(value: parts.timestamp))

      let watcher = QueueWatcher()
      try await watcher.buy("pro.monthly")
      for (username, code) in [("not a uuid", SKError.invalidSignature), ("Not A UUID", nil)] {
        try await watcher.buy("pro.monthly") {
          ($0.applicationUsername, $0.paymentDiscount) = (username, discount)
        }
        #expect(watcher.lastErrorCode == code)
      }
      try await store.perform(.advance(by: .months(1)))
      #expect(try account.transactions.last?.offerIdentifier == "half-price")
    }
  }
}
