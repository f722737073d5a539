import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite struct PaymentQueueTests {
  let coins = Payment(productId: "coins")
  let unlock = Payment(productId: "unlock")

  @Test func aPurchaseStaysUntilItIsFinishedOnce() async throws {
    let app = try await QueueApp(makeStore())
    app.queue.add(coins)
    #expect(try await app.hear() == ["purchasing coins", "purchased coins"])
    let bought = try #require(app.queue.transactions.first)
    app.queue.finish(bought)
    app.queue.finish(bought)
    #expect(try await app.hear("expect a unfinished 0") == ["removed coins"])
  }

  @Test func observersAreToldInOrderAndHeldWeakly() async throws {
    let (queue, log) = (PaymentQueue(backend: try makeStore().device(for: "a")), Log<String>())
    var listeners = (1...4).map { Listener(log: log, prefix: "\($0) ") }
    for listener in listeners + listeners { queue.addObserver(listener) }
    await queue.settle()
    listeners.remove(at: 1)
    queue.removeObserver(listeners[1])
    try await queue.purchase(coins)
    #expect(
      log.items
        == ["1 purchasing", "4 purchasing", "1 purchased", "4 purchased"].map { "\($0) coins" })
    withExtendedLifetime(listeners) {}
  }

  @Test func anUnfinishedTransactionComesAtEveryLaunchAndToALateObserver() async throws {
    let store = try makeStore()
    try await QueueApp(store).queue.purchase(coins)
    let relaunched = try await QueueApp(store)
    #expect(try await relaunched.hear() == ["purchased coins"])
    let late = Listener()
    relaunched.queue.addObserver(late)
    relaunched.queue.reconnect()
    #expect(try await relaunched.hear() == ["purchased coins"])
    #expect(late.log.items.first == "purchased coins" && relaunched.queue.transactions.count == 1)
    relaunched.finishAll()
    try await relaunched.hear()
    #expect(try await QueueApp(store).hear() == [])
  }

  @Test func buyingAgainBeforeFinishingHandsBackTheSameTransaction() async throws {
    let app = try await QueueApp(makeStore())
    let (first, second) = (try await app.queue.purchase(coins), try await app.queue.purchase(coins))
    #expect(
      first.signed?.unverifiedPayload.transactionId
        == second.signed?.unverifiedPayload.transactionId)
    app.queue.finish(second)
    try await app.queue.purchase(coins)
    try await app.hear("expect a charged 1.98")
    #expect(app.queue.transactions.count == 1)
  }

  @Test(arguments: [
    ("cancel-next-purchase a", Payment(productId: "coins"), PaymentError.Code.cancelled),
    ("payments a off", Payment(productId: "coins"), .notAllowed),
    ("", Payment(productId: "nothing"), .productUnavailable),
    ("", Payment(productId: "coins", quantity: 0), .invalidQuantity),
    ("", Payment(productId: "coins", quantity: 11), .invalidQuantity),
    ("", Payment(productId: "unlock", quantity: 2), .invalidQuantity),
    ("", Payment(productId: "pro.monthly", offerId: "half-price"), .missingOfferParameters),
  ])
  func aFailedPurchaseChargesNothing(setup: String, payment: Payment, code: PaymentError.Code)
    async throws
  {
    let app = try await QueueApp(makeStore(setup))
    let error = await #expect(throws: PaymentError.self) { try await app.queue.purchase(payment) }
    #expect(error?.code == code)
    let id = payment.productId
    #expect(
      try await app.hear("expect a charged 0")
        == ["purchasing \(id)", "failed \(id) \(code.rawValue)", "removed \(id)"])
  }

  @Test func approvalTurnsTheDeferredTransactionIntoPurchased() async throws {
    let app = try await QueueApp(makeStore("ask-to-buy on"))
    let asked = try await app.queue.purchase(unlock)
    app.queue.finish(asked)
    #expect(try await app.hear("decline a unlock") == ["purchasing unlock", "deferred unlock"])
    let again = try await app.queue.purchase(unlock)
    try await app.hear()
    #expect(try await app.hear("approve a unlock") == ["purchased unlock"])
    #expect(app.queue.transactions.map(\.id) == [again.id])
  }

  @Test func anInterruptedPurchaseFailsAndThenArrivesAnew() async throws {
    let app = try await QueueApp(makeStore("interrupt a"))
    app.queue.add(Payment(productId: "coins", quantity: 3))
    #expect(
      try await app.hear("resolve a") == [
        "purchasing coins", "failed coins unknown", "purchased coins",
      ])
    #expect(app.queue.transactions.map(\.payment.quantity) == [3, 3])
  }

  @Test func restoreBringsFinishedUnlocksAndActivePlansOnly() async throws {
    let history =
      "buy a unlock; buy a coins; buy a pass; buy a pro.monthly; buy a news.weekly no-renewal"
    let app = try await QueueApp(makeStore("\(history); advance 1 month"))
    app.queue.startRestore()
    #expect(
      try await app.hear() == ["restored unlock", "restored pro.monthly", "restore finished"])
    try await app.hear("inject-error sync network")
    await #expect(throws: PaymentError.self) { try await app.queue.restore() }
    #expect(try await app.hear() == ["restore failed"])
  }

  @Test func renewalsRevocationsAndStorefrontsArePushed() async throws {
    let app = try await QueueApp(makeStore("buy a pro.monthly"))
    #expect(app.queue.storefront == .unitedStates)
    #expect(
      try await app.hear("advance 1 month; refund a pro.monthly; storefront a DEU")
        == ["purchased pro.monthly", "revoked pro.monthly", "storefront DEU"])
  }

  @Test func otherDevicesGetEverythingButConsumables() async throws {
    let store = try makeStore()
    let (phone, tablet) = (try await QueueApp(store), try await QueueApp(store, device: "tablet"))
    try await phone.queue.purchase(coins)
    try await phone.queue.purchase(unlock)
    #expect(try await tablet.hear() == ["purchased unlock"])
  }

  @Test func aQuitAppHearsNothingUntilItsLaunchAndAReplacedOneNeverAgain() async throws {
    let app = try await QueueApp(makeStore("buy a pro.monthly"))
    #expect(try await app.hear("quit a; advance 2 months") == [])
    #expect(try await app.hear("launch a") == ["purchased pro.monthly", "purchased pro.monthly"])
    #expect(try await app.hear("reinstall a; advance 1 month") == [])
  }
}
