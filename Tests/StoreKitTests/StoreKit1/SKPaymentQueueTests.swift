import ShopbellStoreKit
import ShopbellTesting
import Testing

@MainActor @Suite(.storeKit(catalog, start: start)) struct SKPaymentQueueTests {
  let queue = SKPaymentQueue.default()

  @Test func aPaymentIsPurchasingThenPurchasedAndLeavesWhenFinished() async throws {
    let watcher = QueueWatcher(finishes: false)
    let order = payment(for: "coins")
    order.quantity = 3
    queue.add(order)
    order.quantity = 9
    #expect(watcher.transactions.isEmpty, "nothing is told from inside add")
    #expect(try await watcher.heard() == ["coins purchasing", "coins purchased"])

    let transaction = try #require(queue.transactions.first)
    #expect(watcher.transactions == [transaction] && transaction.payment.quantity == 3)
    #expect(try account.unfinishedIds == [transaction.transactionIdentifier])
    #expect(transaction.transactionDate == start)
    #expect(transaction.original == nil && transaction.error == nil)

    queue.finishTransaction(transaction)
    queue.finishTransaction(transaction)
    #expect(try await watcher.heard() == ["coins removed"])
    #expect(try account.unfinishedIds.isEmpty && queue.transactions.isEmpty)
  }

  @Test func paymentsAreMadeInOrderAndOneAddedTwiceIsPaidTwice() async throws {
    let (watcher, coins) = (QueueWatcher(), payment(for: "coins"))
    for order in [coins, payment(for: "unlock"), coins] { queue.add(order) }
    _ = try await watcher.heard()
    #expect(try account.transactions.map(\.productId) == ["coins", "unlock", "coins"])
    #expect(watcher.transactions.map(\.payment).first == coins)
  }

  @Test func aFailedTransactionComesBackUntilItIsFinished() async throws {
    let first = QueueWatcher(finishes: false)
    try await store.perform(.cancelNextPurchase("alice"))
    #expect(try await first.buy("coins") == ["coins purchasing", "coins failed"])
    #expect(first.lastErrorCode == .paymentCancelled)
    #expect(first.transactions.last?.transactionIdentifier == nil)
    #expect(try await first.heard(after: .launch("alice")) == ["coins failed"])

    try await store.relaunch()
    #expect(try store.device.records().transactions.count == 1)
    let second = QueueWatcher()
    #expect(try await second.heard() == ["coins failed", "coins removed"])
    #expect(second.lastErrorCode == .paymentCancelled)
    #expect(try await first.heard().isEmpty, "the first launch's observer is gone with it")
    #expect(try store.device.records().transactions.count == 0)
  }

  @Test func refusalsHaveApplesCodes() async throws {
    let watcher = QueueWatcher()
    try await watcher.buy("coins") { $0.quantity = 11 }
    #expect(watcher.lastErrorCode?.rawValue == 3)
    try await watcher.buy("nothing")
    #expect(watcher.lastErrorCode?.rawValue == 5)
    try await watcher.buy("coins") { $0.requestData = Data([1]) }
    #expect(watcher.lastErrorCode?.rawValue == 10)
    try store.simulator.run("payments alice off")
    try await watcher.buy("coins")
    let error = try #require(watcher.transactions.last?.error)
    #expect((error as NSError).domain == "SKErrorDomain" && (error as NSError).code == 4)
    #expect(error.localizedDescription == "payments are switched off")
    #expect(SKError.paymentNotAllowed ~= error && !SKPaymentQueue.canMakePayments())
  }

  @Test func aDeferredPurchaseBecomesPurchasedOnApproval() async throws {
    let watcher = QueueWatcher()
    let heard = try await watcher.buy("unlock") { $0.simulatesAskToBuyInSandbox = true }
    #expect(heard == ["unlock purchasing", "unlock deferred"])
    #expect(
      try await watcher.heard(after: .approve("alice", "unlock"))
        == ["unlock purchased", "unlock removed"])
    #expect(watcher.transactions.count == 1)
  }

  @Test func aDeclineSendsNothingAndAnApprovalWaitsForTheNextLaunch() async throws {
    let watcher = QueueWatcher()
    try store.simulator.run("ask-to-buy alice on")
    try await watcher.buy("coins")
    #expect(try await watcher.heard(after: .decline("alice", "coins")).isEmpty)
    try await watcher.buy("coins")
    #expect(queue.transactions.map(\.transactionState) == [.deferred])

    try await store.relaunch()
    try store.simulator.run("approve alice coins")
    #expect(try await QueueWatcher().heard() == ["coins purchased", "coins removed"])
  }

  @Test func anInterruptedPurchaseFailsAndThenArrivesAsANewTransaction() async throws {
    let watcher = QueueWatcher()
    try store.simulator.run("interrupt alice")
    #expect(
      try await watcher.buy("coins") == ["coins purchasing", "coins failed", "coins removed"])
    try store.simulator.run("resolve alice")
    #expect(try await watcher.heard() == ["coins purchased", "coins removed"])
    #expect(watcher.transactions.map(\.transactionState) == [.failed, .purchased])
  }

  @Test func aLateObserverHearsOnceOfAllThatIsUnfinished() async throws {
    try store.simulator.run("buy alice pro.monthly\nadvance 1 month")
    let late = QueueWatcher(finishes: false)
    #expect(try await late.heard() == ["pro.monthly purchased", "pro.monthly purchased"])
    let ids = late.transactions.map(\.transactionIdentifier)
    #expect(late.transactions.map(\.original?.transactionIdentifier) == [nil, ids[0]])

    queue.add(late)
    let later = QueueWatcher(finishes: false)
    #expect(try await later.heard().count == 2)
    #expect(try await late.heard().isEmpty)
    #expect(queue.transactionObservers.count == 2)
  }

  @Test func anObserverThatIsRemovedOrFreedHearsNothing() async throws {
    let removed = QueueWatcher()
    _ = QueueWatcher()
    queue.remove(removed)
    #expect(try await removed.buy("coins").isEmpty)
    #expect(try queue.transactionObservers.isEmpty && account.unfinishedIds.count == 1)
  }

  @Test func eachRestoreGivesANewTransactionForEachFinishedOne() async throws {
    let watcher = QueueWatcher()
    for id in ["coins", "pass", "unlock", "pro.monthly"] { try await watcher.buy(id) }
    try store.simulator.run("advance 1 month\ncancel alice pro.monthly\nadvance 2 months")
    _ = try await watcher.heard()
    watcher.finishes = false
    try await watcher.buy("news.weekly")

    for _ in 1...2 {
      queue.restoreCompletedTransactions(withApplicationUsername: "ann")
      #expect(
        try await watcher.heard() == [
          "unlock restored", "pro.monthly restored", "pro.monthly restored", "restore finished",
        ])
    }
    let restored = watcher.transactions.filter { $0.transactionState == .restored }
    let sold = try account.transactions.map(\.transactionId)
    #expect(Set(restored.compactMap(\.transactionIdentifier) + sold).count == 6 + sold.count)
    #expect(
      restored.prefix(3).map(\.original?.transactionIdentifier) == [sold[2], sold[3], sold[3]])
    #expect(restored.allSatisfy { $0.payment.applicationUsername == "ann" })

    try await store.relaunch()
    #expect(try await QueueWatcher().heard().count { $0.hasSuffix("restored") } == 6)
    #expect(queue.transactions.isEmpty)
  }

  @Test func aRestoreThatFailsIsNoTransaction() async throws {
    let watcher = QueueWatcher()
    try await store.perform(.injectError(.sync, .cancelled))
    // The second is refused, because the first still runs.
    for _ in 1...2 { queue.restoreCompletedTransactions() }
    #expect(try await watcher.heard() == ["restore failed"])
    #expect((watcher.error as? SKError)?.code == .paymentCancelled)
  }

  @Test func aPromotedPurchaseWaitsForAnObserverWhoMayPutItOff() async throws {
    try await store.perform(.promote("alice", "unlock"))
    let watcher = QueueWatcher()
    watcher.answer = false
    #expect(try await watcher.heard() == ["should add unlock"])
    queue.add(try #require(watcher.promoted))
    #expect(try await watcher.heard().contains("unlock purchased"))

    watcher.answer = true
    #expect(
      try await watcher.heard(after: .promote("alice", "coins"))
        == ["should add coins", "coins purchasing", "coins purchased", "coins removed"])
  }

  @Test(arguments: [true, false])
  func theDelegateDecidesWhenTheStorefrontChangesMidPurchase(continues: Bool) async throws {
    let watcher = QueueWatcher()
    (queue.delegate, watcher.answer) = (watcher, continues)
    #expect(queue.storefront?.identifier == "143441")
    try store.simulator.run("storefront alice DEU during-purchase")
    let heard = try await watcher.buy("coins")
    #expect(heard.contains("storefront DEU") && heard.contains("should continue in DEU"))
    #expect(try account.transactions.count == (continues ? 1 : 0))
    #expect(watcher.lastErrorCode == (continues ? nil : .storeProductNotAvailable))
  }

  @Test func aRefundRevokesAllButAConsumable() async throws {
    let watcher = QueueWatcher()
    for id in ["coins", "unlock"] { try await watcher.buy(id) }
    #expect(
      try await watcher.heard(after: .refund("alice", "coins"), .refund("alice", "unlock"))
        == ["unlock revoked"])
  }

  @Test func theDelegateCanPutOffPriceConsent() async throws {
    try store.simulator.run("buy alice pro.monthly\nask-consent alice pro.monthly")
    let watcher = QueueWatcher(isAdded: false)
    (queue.delegate, watcher.answer) = (watcher, false)
    queue.add(watcher)
    #expect(try await watcher.heard().contains("should show price consent"))
    #expect(try store.device.sheets.shown.isEmpty)
    queue.showPriceConsentIfNeeded()
    _ = try await watcher.heard(after: .acceptPrice("alice", "pro.monthly"))
    queue.showPriceConsentIfNeeded()
    SKStoreReviewController.requestReview()
    _ = try await watcher.heard()
    #expect(try store.device.sheets.shown == [.priceIncreaseConsent, .review])
  }

  @Test func aRedeemedCodeArrivesAsAPurchase() async throws {
    let watcher = QueueWatcher()
    try store.device.sheets.offerCode = "WELCOME"
    queue.presentCodeRedemptionSheet()
    #expect(try await watcher.heard() == ["pro.monthly purchased", "pro.monthly removed"])
  }

  @Test func bothAPIsSeeOneStore() async throws {
    let (watcher, listener, user) = (QueueWatcher(finishes: false), Listener(), UUID())
    let second = try await buy("unlock", finishing: false)
    #expect(try await watcher.heard() == ["unlock purchased"])
    await second.finish()
    #expect(try await watcher.heard() == ["unlock removed"])

    try await watcher.buy("pro.monthly") { $0.applicationUsername = user.uuidString }
    #expect(listener.transactions.map(\.appAccountToken) == [user])
    try await AppStore.sync()
    #expect(try await watcher.heard().isEmpty)
  }

  @Test func whatRaisesAnExceptionAtAppleFailsTheTest() async throws {
    let error = await #expect(throws: StoreKitSessionError.self) {
      try await QueueWatcher().buy("coins") { $0.quantity = 0 }
    }
    #expect(error?.code == .invalidCall)

    final class Hasty: NSObject, SKPaymentTransactionObserver {
      func paymentQueue(_ queue: SKPaymentQueue, updatedTransactions all: [SKPaymentTransaction]) {
        all.forEach(queue.finishTransaction)
      }
    }
    let hasty = Hasty()
    queue.add(hasty)
    let second = await #expect(throws: StoreKitSessionError.self) {
      try await QueueWatcher().buy("coins")
    }
    #expect(second?.description == "the app finished coins while it was still purchasing")
    queue.remove(hasty)
  }

  @Test func theTraceShowsCallbacksAndTheFinish() async throws {
    let trace = EventTrace()
    try store.simulator.center.trace = trace
    try await QueueWatcher().buy("coins")
    for call in ["updatedTransactions: coins purchased", "finish coins", "removedTransactions"] {
      #expect(trace.entries.contains { $0.label == call })
    }
  }

  @Test func theseTestsPassWhenOnlyJSONReachesTheStore() async throws {
    let tests: [@MainActor () async throws -> Void] = [
      aPaymentIsPurchasingThenPurchasedAndLeavesWhenFinished,
      aFailedTransactionComesBackUntilItIsFinished, aDeferredPurchaseBecomesPurchasedOnApproval,
      eachRestoreGivesANewTransactionForEachFinishedOne, aRestoreThatFailsIsNoTransaction,
    ]
    for test in tests {
      let device = try StoreSimulator(catalog: catalog, start: start).device(for: "alice")
      try await StoreKitSession(device: device, channel: JSONChannel(to: device))
        .run { _ in try await test() }
    }
  }
}
