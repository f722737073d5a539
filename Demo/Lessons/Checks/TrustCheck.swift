import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

func checkTrust() async throws -> [Goal] {
  let signer = try StoreSigner()
  let server = CoinServer(bundleId: "com.example.game", storeRoot: signer.rootCertificate)

  func buy(
    _ product: String = "coins", quantity: Int = 1, in app: String = "com.example.game",
    signer: StoreSigner?
  ) async throws -> Signed<TransactionInfo>? {
    let catalog = try Catalog(products: [.consumable(product, price: "0.99")])
    let store = try StoreSimulator(catalog: catalog, bundleId: app, signer: signer)
    let queue = PaymentQueue(backend: try store.device(for: "alice"))
    return try await queue.purchase(Payment(productId: product, quantity: quantity)).signed
  }

  func goal(
    _ title: String, _ signed: Signed<TransactionInfo>?, pays coins: Int = 0, hint: String
  ) -> Goal {
    Goal(title, expected: coins, got: server.coins(for: signed?.jws ?? ""), hint: hint)
  }

  let real = try await buy(quantity: 3, signer: signer)
  return [
    goal(
      "A real purchase of 3 units pays", real, pays: 300,
      hint: "If it is refused, print the error. A verifier trusts only what it was told to."),
    goal(
      "One with a byte changed pays nothing",
      try real?.replacing(#""quantity":3"#, with: #""quantity":9"#),
      hint: "Reading a transaction does not check it. What compares it with its signature?"),
    goal(
      "One that a forger signed pays nothing", try await buy(signer: StoreSigner()),
      hint: "Its signature matches. But whose is it?"),
    goal(
      "One with no signature pays nothing", try await buy(signer: nil),
      hint: "Anybody can write one of these. Having nothing to check is not a pass."),
    goal(
      "A real one from another app pays nothing",
      try await buy(in: "com.example.other", signer: signer),
      hint: "The store signs for every app. Who should say which app this is?"),
    goal(
      "A real one for another product pays nothing", try await buy("sticker", signer: signer),
      hint: "A signature proves that something was bought. Does it matter what?"),
    Goal(
      "Text that is no transaction pays nothing", expected: 0, got: server.coins(for: "hello"),
      hint: "When in doubt, refuse."),
  ]
}
