import ShopbellSimulator
import ShopbellStore

func checkQueue() async throws -> [Goal] {
  let goodDay = try Phone()
  try await goodDay.launch(purchases: 2)
  let leftOnGoodDay = try await goodDay.launch(purchases: 1)

  let fullDisk = try Phone()
  fullDisk.purse.whileSaving { throw Purse.DiskFull() }
  try await fullDisk.launch(purchases: 1)
  fullDisk.purse.whileSaving(nil)
  try await fullDisk.launch()

  // The save goes through, but the store hears nothing more from that launch.
  let crash = try Phone()
  crash.purse.whileSaving { [store = crash.store] in try store.perform(.quit("alice")) }
  try await crash.launch(purchases: 1)
  crash.purse.whileSaving(nil)
  try crash.store.perform(.launch("alice"))
  let leftAfterCrash = try await crash.launch()

  let backedOut = try Phone()
  try backedOut.store.perform(.cancelNextPurchase("alice"))
  let leftAfterBackingOut = try await backedOut.launch(purchases: 1)

  return [
    Goal(
      "Three purchases, over two launches, give 300 coins", expected: 300, got: goodDay.purse.coins,
      hint: "Each purchase has an id from the store, and comes only once the last is finished."),
    Goal(
      "The disk is full, and the coins come at the next launch", expected: 100,
      got: fullDisk.purse.coins,
      hint: "The save threw. What had the store been told by the end of that launch?"),
    Goal(
      "The app dies just after saving, and the coins count once", expected: 100,
      got: crash.purse.coins,
      hint: "The store never heard of that save, so it delivered again. How could you tell?"),
    Goal(
      "No paid transaction is left in the queue", expected: 0, got: leftOnGoodDay + leftAfterCrash,
      hint: "The store repeats itself until it is acknowledged, even if you have the coins."),
    Goal(
      "A cancelled purchase gives nothing, and leaves the queue",
      isMet: backedOut.purse.coins == 0 && leftAfterBackingOut == 0,
      otherwise: "It gave \(backedOut.purse.coins) coins, and left \(leftAfterBackingOut) waiting.",
      hint: "A failed transaction was never paid for, but it waits in the queue like any other."),
  ]
}

/// A store and a purse, which both outlive the app.
private struct Phone {
  let store: StoreSimulator
  let purse: Purse = Purse()

  init() throws {
    store = try StoreSimulator(catalog: Catalog(products: [.consumable("coins", price: "0.99")]))
  }

  /// Runs the student's observer in a fresh app, and returns how many transactions it left.
  @discardableResult
  func launch(purchases: Int = 0) async throws -> Int {
    let queue = PaymentQueue(backend: try store.device(for: "alice"))
    let observer = CoinObserver(purse: purse)
    queue.addObserver(observer)
    await queue.settle()
    for _ in 0..<purchases {
      queue.add(Payment(productId: "coins"))
      await queue.settle()
    }
    queue.removeObserver(observer)
    return queue.transactions.count
  }
}
