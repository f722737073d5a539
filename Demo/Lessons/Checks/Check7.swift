import LessonKit
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

/// Trust.
func check7() -> Check {
  Check(
    hints: [
      "Ask three things of a transaction: did the store sign it for this app, is it for coins, "
        + "and has it been paid already?",
      "StoreVerifier(bundleId:environments:roots:) answers the first. Its verify throws on all "
        + "that it cannot trust.",
      "Keep a Set of the transactionId of each purchase that you paid, and add to it only after "
        + "verifying. The JWS will not do: the store may sign one purchase many times.",
    ],
    goals: signatureGoals() + replayGoals())
}

private func signatureGoals() -> [Goal] {
  func refuses(
    _ title: String, hint: String,
    _ make: @escaping @MainActor (CoinClient) async throws -> Signed<TransactionInfo>
  ) -> Goal {
    Goal("\(title) pays nothing", hint: hint) { run in
      let client = try CoinClient(run)
      return Outcome(expected: 0, got: client.send(try await make(client).jws, as: title))
    }
  }

  return [
    Goal(
      "A real purchase of 3 units pays",
      hint: "Each unit pays 100. If it is refused, print the error: a verifier trusts only what it "
        + "was told to."
    ) { run in
      let client = try CoinClient(run)
      return Outcome(expected: 300, got: client.send(try await client.buy(3).jws, as: "3 units"))
    },
    refuses(
      "One with a byte changed",
      hint: "Reading a transaction does not check it. What compares it with its signature?"
    ) { try await $0.buy(3).replacing(#""quantity":3"#, with: #""quantity":9"#) },
    refuses("One that a forger signed", hint: "Its signature matches. But whose is it?") {
      Signed(try await $0.buy(1).unverifiedPayload, signer: try StoreSigner())
    },
    refuses(
      "One with no signature",
      hint: "Anybody can write one of these. Having nothing to check is not a pass."
    ) { Signed(try await $0.buy(1).unverifiedPayload, signer: nil) },
    refuses(
      "A real one from another app",
      hint: "The store signs for every app. Who should say which app this is?"
    ) { try await $0.buy(1, in: "com.example.other") },
    refuses(
      "A real one for another product",
      hint: "A signature proves that something was bought. Does it matter what?"
    ) { try await $0.buy(1, of: "coins.sticker") },
    Goal("Text that is no transaction pays nothing", hint: "When in doubt, refuse.") {
      Outcome(expected: 0, got: try CoinClient($0).send("hello", as: "hello"))
    },
  ]
}

private func replayGoals() -> [Goal] {
  [
    Goal(
      "Two purchases each pay once, however often they are sent",
      hint: "A copy of a real transaction has a real signature. What tells it from a new purchase?"
    ) { run in
      let client = try CoinClient(run)
      let bought = ["A": try await client.buy(2).jws, "B": try await client.buy(2).jws]
      let paid = ["A", "B", "A", "B"].map { client.send(bought[$0] ?? "", as: "purchase \($0)") }
      return Outcome(expected: [200, 200, 0, 0], got: paid)
    },
    Goal(
      "A purchase that the store has signed anew does not pay again",
      hint: "The store signs afresh whenever it is asked, so the text differs. What stays the same?"
    ) { run in
      let client = try CoinClient(run)
      let first = try await client.buy(1)
      var later = first.unverifiedPayload
      later.signedDate = later.signedDate?.addingTimeInterval(60)
      let paid = [
        client.send(first.jws, as: "a purchase"),
        client.send(Signed(later, signer: client.signer).jws, as: "the same, signed anew"),
      ]
      return Outcome(expected: [100, 0], got: paid)
    },
    Goal(
      "A forgery does not use up the id of a real purchase",
      hint: "Anybody can claim an id. When is it safe to remember one?"
    ) { run in
      let client = try CoinClient(run)
      let real = try await client.buy(1)
      let forged = Signed(real.unverifiedPayload, signer: try StoreSigner())
      let paid = [
        client.send(forged.jws, as: "a forged copy"), client.send(real.jws, as: "the real one"),
      ]
      return Outcome(expected: [0, 100], got: paid)
    },
  ]
}

/// Buys from the store, and sends to the student's server.
@MainActor private final class CoinClient {
  let signer: StoreSigner
  private let run: GoalRun
  /// A variable, so that the server may be a struct whose method is `mutating`.
  private var server: CoinServer
  /// Each purchase has another seed, and so another id.
  private var seed: Int

  init(_ run: GoalRun, seed: Int = #line) throws {
    self.run = run
    self.seed = seed
    signer = try StoreSigner()
    server = CoinServer(bundleId: "com.example.game", storeRoot: signer.rootCertificate)
  }

  func buy(_ quantity: Int, of product: String = "coins", in app: String = "com.example.game")
    async throws -> Signed<TransactionInfo>
  {
    seed += 1
    let catalog = try Catalog(products: [.consumable(product, price: "0.99")])
    let store = try StoreSimulator(catalog: catalog, bundleId: app, seed: seed, signer: signer)
    let queue = PaymentQueue(backend: try store.device(for: "alice"))
    let bought = try await queue.purchase(Payment(productId: product, quantity: quantity))
    return try Signed(jws: bought.signed?.jws ?? "")
  }

  func send(_ jws: String, as name: String) -> Int {
    let coins = server.coins(for: jws)
    run.note(name, from: "Customer", to: "CoinServer", answer: "\(coins) coins")
    return coins
  }
}
