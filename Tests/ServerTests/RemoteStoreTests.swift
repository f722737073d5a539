import Foundation
import ShopbellEvents
import ShopbellReceipts
import ShopbellRemote
import ShopbellServer
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(10))) struct RemoteStoreTests {
  private struct App {
    let store: RemoteStore
    let queue: PaymentQueue
    let entitlements: Entitlements

    init(_ url: URL, customer: String = "alice") async throws {
      store = try await RemoteStore(url: url)
      queue = PaymentQueue(backend: store.device(for: customer))
      let verifier = StoreVerifier(
        bundleId: store.bundleId, environments: [store.environment], roots: [store.rootCertificate])
      entitlements = Entitlements(
        queue: queue, verifier: verifier, grants: MemoryGrantStore(), clock: store.clock)
      await queue.settle()
    }

    func buy(_ id: String) async throws {
      _ = try await queue.purchase(Payment(productId: id))
      await queue.settle()
    }

    func run(_ lines: String) async throws {
      try await store.run(lines)
      await queue.settle()
    }
  }

  @Test func aQueueLivesThroughASubscription() async throws {
    let server = try await StoreServer.sample()
    let app = try await App(server.url, customer: "Zoë & co+")
    try await app.buy("pro.monthly")
    #expect(app.entitlements.productIds == ["pro.monthly"])

    try await app.run("advance 3 months")
    #expect(app.store.clock.now == server.simulator.now)
    #expect(app.entitlements.productIds == ["pro.monthly"])
    let account = try await app.store.account(of: "Zoë & co+")
    #expect(account.transactions.count == 4)
    #expect(account.unfinishedIds == [])

    try await app.run("cancel \"Zoë & co+\" pro.monthly\nadvance 1 month")
    #expect(app.entitlements.productIds == [])
    await server.stop()
  }

  @Test func productsAndRestoresAreThoseOfALocalDevice() async throws {
    let server = try await StoreServer.sample()
    try await server.run("buy alice unlock")
    let remote = try await RemoteStore(url: server.url).device(for: "alice")
    let ids = ["coins", "news.weekly", "missing"]
    #expect(
      try await remote.products(for: ids)
        == server.simulator.device(for: "alice").products(for: ids))
    #expect(try await remote.restore().map(\.unverifiedPayload.productId) == ["unlock"])
    await server.stop()
  }

  @Test func whatOthersDoArrivesUnasked() async throws {
    let server = try await StoreServer.sample()
    let store = try await RemoteStore(url: server.url)
    let (events, feed) = AsyncStream<String>.makeStream()
    let connection = try await store.device(for: "alice").connect { update in
      for signed in update.transactions { feed.yield(signed.unverifiedPayload.productId) }
    }
    let alarm = store.clock.wake(at: store.clock.now + 60) { feed.yield("alarm") }
    try await server.run("buy alice coins\nbuy alice unlock\nadvance 1 minute")
    #expect(
      await events.prefix(3).reduce(into: []) { $0.append($1) } == ["coins", "unlock", "alarm"])
    for token in [connection, alarm] { token.cancel() }
    await server.stop()
  }

  @Test func manyQueuesWaitAtOnce() async throws {
    let server = try await StoreServer.sample()
    let store = try await RemoteStore(url: server.url)
    let (deliveries, feed) = AsyncStream<Int>.makeStream()
    var connections: [CancelToken] = []
    for number in 0..<40 {
      connections.append(
        try await store.device(for: "c\(number)").connect { update in
          if !update.transactions.isEmpty { feed.yield(number) }
        })
    }
    try await server.run("buy c39 coins")
    #expect(await deliveries.first { _ in true } == 39)
    for connection in connections { connection.cancel() }
    await server.stop()
  }

  @Test func theCustomerSeesTheTermsAndMaySayNo() async throws {
    let server = try await StoreServer.sample()
    let sheets = Log<PaymentSheet>()
    let device = try await RemoteStore(url: server.url).device(for: "alice") { sheet in
      sheets.append(sheet)
      return false
    }
    let error = await #expect(throws: PaymentError.self) {
      try await device.purchase(Payment(productId: "pro.monthly")) { _ in true }
    }
    #expect(error?.code == .cancelled)
    #expect(sheets.items.map(\.amountDue) == ["9.99"])
    #expect(try server.simulator.account(of: "alice").transactions == [])
    await server.stop()
  }

  @Test(arguments: [true, false]) func theAppDecidesWhenTheStorefrontChanges(goesOn: Bool)
    async throws
  {
    let server = try await StoreServer.sample()
    try await server.run("storefront alice DEU during-purchase")
    let device = try await RemoteStore(url: server.url).device(for: "alice")
    _ = try? await device.purchase(Payment(productId: "coins")) {
      goesOn && $0.countryCode == "DEU"
    }
    let storefronts = try server.simulator.account(of: "alice").transactions.map(\.storefront)
    #expect(storefronts == (goesOn ? ["DEU"] : []))
    await server.stop()
  }

  @Test func anOfferSurvivesAChangeOfStorefront() async throws {
    let offers = try OfferSigner(keyId: "KEY1")
    let server = try await StoreServer.sample { $0.developerKeys = ["KEY1": offers.publicKey] }
    try await server.run(
      "buy alice pro.monthly\nexpire alice pro.monthly\nstorefront alice DEU during-purchase")
    let store = try await RemoteStore(url: server.url)
    let request = OfferRequest(
      bundleId: store.bundleId, productId: "pro.monthly", offerId: "half-price",
      appAccountToken: nil)
    let signature = try offers.sign(request, stamp: OfferStamp(date: store.clock.now))
    _ = try await store.device(for: "alice").purchase(
      Payment(productId: "pro.monthly", offerId: "half-price", offerSignature: signature)
    ) { _ in true }
    let bought = try await store.account(of: "alice").transactions.last
    #expect(bought?.offerIdentifier == "half-price" && bought?.storefront == "DEU")
    await server.stop()
  }

  @Test func refusalsKeepTheirCauses() async throws {
    let server = try await StoreServer.sample()
    let store = try await RemoteStore(url: server.url)
    let mistake = await #expect(throws: RemoteError.self) { try await store.run("by alice coins") }
    #expect(mistake?.status == 400)
    let refusal = await #expect(throws: RemoteError.self) {
      try await store.run("payments off\ncancel alice pro.monthly")
    }
    #expect(refusal?.status == 409)
    #expect(refusal?.description.hasPrefix("line 2:") == true)

    func failureOfPurchase() async -> PaymentError? {
      await #expect(throws: PaymentError.self) {
        try await store.device(for: "alice").purchase(Payment(productId: "coins")) { _ in true }
      }
    }
    #expect(await failureOfPurchase()?.code == .notAllowed)
    await server.stop()
    #expect(await failureOfPurchase()?.code == .network)
  }

  @Test func aTokenMayStandInTheURL() async throws {
    let server = try await StoreServer.sample { $0.token = "sesame" }
    let refusal = await #expect(throws: RemoteError.self) { try await RemoteStore(url: server.url) }
    #expect(refusal?.status == 401)
    let url = try #require(URL(string: "\(server.url)/?token=sesame"))
    #expect(try await RemoteStore(url: url).rootCertificate == server.rootCertificate)
    await server.stop()
  }

  @Test func aConnectionMendsItselfAfterARestart() async throws {
    let first = try await StoreServer.sample()
    let store = try await RemoteStore(url: first.url)
    let delivered = Log<String>()
    let connection = try await store.device(for: "alice").connect { update in
      for signed in update.transactions { delivered.append(signed.unverifiedPayload.productId) }
    }
    await first.stop()
    let second = try await StoreServer.sample { $0.port = first.url.port ?? 0 }
    try await store.run("buy alice coins unfinished")
    #expect(delivered.items == ["coins"])
    connection.cancel()
    await second.stop()
  }
}
