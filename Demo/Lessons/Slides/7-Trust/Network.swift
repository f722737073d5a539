import ShopbellEvents
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

func trustSlide(center: EventCenter) async throws {
  // The store signs each transaction with a key that only it has.
  let signer = try StoreSigner()
  let catalog = try Catalog(products: [.consumable("coins", price: "0.99")])
  let store = try StoreSimulator(catalog: catalog, signer: signer)
  let queue = PaymentQueue(backend: try store.device(for: "alice"))
  let purchase = try await queue.purchase(Payment(productId: "coins"))
  guard let real = purchase.signed else { return }

  // Signed is not secret. Anybody can read it, edit it or sign it anew.
  let edited = try real.replacing(#""quantity":1"#, with: #""quantity":9"#)
  let forged = Signed(edited.unverifiedPayload, signer: try StoreSigner())

  // The app needs no secret, only the store's public root certificate.
  let verifier = StoreVerifier(
    bundleId: store.bundleId, environments: [.sandbox],
    roots: [signer.rootCertificate])

  struct Arrived: Event {
    let traceLabel: String
    let signed: Signed<TransactionInfo>
  }
  struct Granted: Event {}

  let app = center.observe(Arrived.self, named: "App") { event in
    let (name, claim) = (event.traceLabel, event.signed.unverifiedPayload)
    do throws(VerificationFailure) {
      print("The \(name) one claims a quantity of \(claim.quantity).")
      print("  Verified:", try verifier.verify(event.signed).quantity)
      center.post(Granted())
    } catch {
      print("  Refused:", error.code.rawValue)
    }
  }
  let wallet = center.observe(Granted.self, named: "Wallet") { _ in }

  center.post(Arrived(traceLabel: "real", signed: real))
  center.post(Arrived(traceLabel: "edited", signed: edited))
  center.post(Arrived(traceLabel: "forged", signed: forged))
  extendLifetime((app, wallet))
}
