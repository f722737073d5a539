import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

/// A promotional purchase through the payment queue, with real signatures of both formats.
struct ReceiptOffersTests {
  private let offers: OfferSigner
  private let signer: StoreSigner
  private let store: StoreSimulator
  private let queue: PaymentQueue

  init() throws {
    (offers, signer) = (try OfferSigner(keyId: "KEY1"), try StoreSigner())
    let catalog = try Catalog(
      contentsOf: Repository.root.appending(path: "Scenarios/Products.storekit"))
    store = try StoreSimulator(catalog: catalog, signer: signer, offerVerifier: offers.verifier)
    try store.perform(.buy("alice", "pro.monthly"), .expire("alice", "pro.monthly"))
    queue = PaymentQueue(backend: try store.device(for: "alice"))
  }

  private func payment(
    isLegacy: Bool, signedBy other: OfferSigner? = nil, offerId: String = "half-price"
  ) throws -> Payment {
    let (offers, token, stamp) = (other ?? offers, UUID(), OfferStamp(date: store.now))
    let request = OfferRequest(
      bundleId: store.bundleId, productId: "pro.monthly", offerId: offerId, appAccountToken: token)
    let signature =
      try isLegacy ? offers.signLegacy(request, stamp: stamp) : offers.sign(request, stamp: stamp)
    return Payment(
      productId: "pro.monthly", appAccountToken: token, offerId: "half-price",
      offerSignature: signature)
  }

  private func expectRefusal(of payment: Payment, saying words: String) async {
    let error = await #expect(throws: PaymentError.self) { try await queue.purchase(payment) }
    #expect(error?.code == .invalidOfferSignature)
    #expect("\(error as Any)".contains(words))
  }

  @Test(arguments: [false, true]) func aGoodSignatureBuysOnce(isLegacy: Bool) async throws {
    let payment = try payment(isLegacy: isLegacy)
    try store.perform(.advance(by: .hours(23)))
    let bought = try await queue.purchase(payment)
    let verifier = StoreVerifier(
      bundleId: store.bundleId, environments: [.sandbox], roots: [signer.rootCertificate])
    let transaction = try verifier.verify(#require(bought.signed))
    #expect(transaction.offerIdentifier == "half-price" && transaction.price == "4.99")

    queue.finish(bought)
    await queue.settle()
    try store.perform(.expire("alice", "pro.monthly"))
    await expectRefusal(of: payment, saying: "used before")
  }

  @Test(arguments: [false, true]) func aWrongSignatureBuysNothing(isLegacy: Bool) async throws {
    let impostor = try OfferSigner(keyId: "KEY1")
    try await expectRefusal(
      of: payment(isLegacy: isLegacy, signedBy: impostor), saying: "does not match")
    try await expectRefusal(of: payment(isLegacy: isLegacy, offerId: "other"), saying: "half-price")
    try store.perform(.expect("alice", lacks: "pro.monthly"))
  }

  @Test(arguments: [false, true]) func aSignatureLastsADay(isLegacy: Bool) async throws {
    let payment = try payment(isLegacy: isLegacy)
    try store.perform(.advance(by: .hours(24)), .advance(by: .seconds(1)))
    await expectRefusal(of: payment, saying: "over 24 hours")
  }

  @Test func signsWithTheKeyOfACatalog() async throws {
    let openssl = try #require(Executable.system("openssl"))
    let pem = try await openssl.run(["ecparam", "-genkey", "-name", "prime256v1"]).outputData
    let pkcs8 = try await openssl.run(
      ["pkcs8", "-topk8", "-nocrypt", "-outform", "DER"], input: pem)
    let key = Catalog.OfferKey(id: "KEY1", privateKey: pkcs8.outputData)
    let offers = try OfferSigner(keyId: key.id, privateKey: key.privateKey)
    let request = OfferRequest(bundleId: "app", productId: "pro", offerId: "back")
    let stamp = OfferStamp(date: store.now)
    let verifier = try StoreOfferVerifier(keys: ["KEY1": pem])
    #expect(try verifier.check(offers.sign(request, stamp: stamp), for: request) == stamp)
  }
}
