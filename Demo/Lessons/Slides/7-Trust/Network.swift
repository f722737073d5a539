import ShopbellEvents
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

@MainActor func trustSlide(center: EventCenter) async throws {
  // The store signs each transaction with a key that only it has.
  let signer = try StoreSigner()
  let catalog = try Catalog(products: [.consumable("coins", price: "0.99")])
  let store = try StoreSimulator(catalog: catalog, signer: signer)
  let queue = PaymentQueue(backend: try store.device(for: "alice"))
  let purchase = try await queue.purchase(Payment(productId: "coins"))
  guard let real = purchase.signed else { return }

  // The server needs no secret, only the store's public root certificate.
  let verifier = StoreVerifier(
    bundleId: store.bundleId, environments: [.sandbox],
    roots: [signer.rootCertificate])
  struct Sent: MainActorEvent {
    let traceLabel: String
    let signed: Signed<TransactionInfo>
  }

  var paidIds: Set<String> = []
  let server = center.observe(Sent.self, named: "Server") { event in
    do throws(VerificationFailure) {
      let sale = try verifier.verify(event.signed)
      guard paidIds.insert(sale.transactionId).inserted else {
        return print("Verified, but paid already.")
      }
      print("Verified: a quantity of \(sale.quantity).")
      center.draw("pay", from: "Server", to: "Wallet")
    } catch {
      print("Refused: \(error.code.rawValue).")
    }
  }

  // Signed is not secret. Anybody can edit it, sign it anew or resend it.
  let edited = try real.replacing(#""quantity":1"#, with: #""quantity":9"#)
  let forged = Signed(edited.unverifiedPayload, signer: try StoreSigner())
  center.post(Sent(traceLabel: "real", signed: real))
  center.post(Sent(traceLabel: "edited", signed: edited))
  center.post(Sent(traceLabel: "forged", signed: forged))
  center.post(Sent(traceLabel: "replayed", signed: real))
  server.cancel()
}
