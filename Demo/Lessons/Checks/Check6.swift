import LessonKit
import ShopbellSimulator
import ShopbellStore

/// The transaction queue.
func check6() -> Check {
  Check(
    hints: [
      "finish tells the store \"I have saved it\". Find each way in which that can be untrue here.",
      "Save first, and finish only if the save did not throw. What is left unfinished comes again.",
      "So a purchase may come that is saved already. Ask purse.hasCredited(id), skip the credit, "
        + "and still finish it. Then go on to the next one in the list.",
    ],
    goals: [
      Goal(
        "Three purchases, over two launches, give 300 coins and leave the queue",
        hint: "Credit each purchase under its own id, and then finish it."
      ) { run in
        let phone = try PhoneWithPurse(run)
        try await phone.launch(purchases: 2)
        return phone.outcome(coins: 300, left: try await phone.launch(purchases: 1))
      },
      Goal(
        "The disk is full, and the coins come at the next launch",
        hint: "The save threw. What had the store been told by the end of that launch?"
      ) { run in
        let phone = try PhoneWithPurse(run)
        guard try await phone.launch(purchases: 1, savesThatFit: 0) == 1 else {
          try await phone.launch()
          return Outcome(failure: "The purchase was finished, though its coins were not saved.")
        }
        return phone.outcome(coins: 100, left: try await phone.launch())
      },
      Goal(
        "The app dies just after saving, and the coins count once",
        hint: "The store never heard of that save, so it delivered again. What outlived the app?"
      ) { run in
        let phone = try PhoneWithPurse(run)
        try await phone.saveAndDie()
        return phone.outcome(coins: 100, left: try await phone.launch())
      },
      Goal(
        "Three purchases that arrive together give 300 coins",
        hint: "The observer is given a list. Does it get to the end of it?"
      ) { run in
        let phone = try PhoneWithPurse(run)
        try phone.buyWhileClosed(3)
        return phone.outcome(coins: 300, left: try await phone.launch())
      },
      Goal(
        "A purchase that was saved before does not hold up the new one behind it",
        hint: "After an old purchase comes the next in the list. Does the loop go on?"
      ) { run in
        let phone = try PhoneWithPurse(run)
        try await phone.saveAndDie()
        try phone.buyWhileClosed(1)
        return phone.outcome(coins: 200, left: try await phone.launch())
      },
      Goal(
        "The disk fills after the first of two purchases, and neither is lost",
        hint: "Each purchase is finished for its own save, and not for its neighbour's."
      ) { run in
        let phone = try PhoneWithPurse(run)
        try phone.buyWhileClosed(2)
        try await phone.launch(savesThatFit: 1)
        return phone.outcome(coins: 200, left: try await phone.launch())
      },
      Goal(
        "A cancelled purchase gives nothing, is finished, and holds up no other",
        hint: "A failed transaction was never paid for, but it waits in the list like any other."
      ) { run in
        let phone = try PhoneWithPurse(run)
        try phone.store.perform(.cancelNextPurchase("alice"))
        let left = try await phone.launch(purchases: 2, observesLate: true)
        return phone.outcome(coins: 100, left: left)
      },
    ])
}

/// A store and a purse, which both outlive the app.
private struct PhoneWithPurse {
  let store: StoreSimulator
  private let purse = Purse()
  private let run: GoalRun

  /// Each goal's seed gives it other ids, for when they all run in one process.
  init(_ run: GoalRun, seed: Int = #line) throws {
    self.run = run
    let catalog = try Catalog(products: [.consumable("coins", price: "0.99")])
    store = try StoreSimulator(catalog: catalog, seed: seed)
  }

  /// Runs the student's observer in a fresh app, and returns how many transactions it left.
  ///
  /// An observer that is added late hears of all the purchases in one list.
  @discardableResult
  func launch(purchases: Int = 0, savesThatFit: Int = .max, observesLate: Bool = false)
    async throws -> Int
  {
    let saves = Recorder<Int>()
    purse.whileSaving { [run] coins in
      let fits = saves.values.count < savesThatFit
      run.note("credit \(coins)", from: "CoinObserver", to: "Purse", answer: fits ? nil : "full!")
      guard fits else { throw Purse.DiskFull() }
      saves.add(coins)
    }
    run.note("the app is launched", from: "PaymentQueue", to: "CoinObserver")
    let queue = PaymentQueue(backend: try store.device(for: "alice"), center: run.center)
    let observer = CoinObserver(purse: purse)
    if !observesLate { queue.addObserver(observer) }
    for _ in 0..<purchases {
      try await settle(queue)
      queue.add(Payment(productId: "coins"))
    }
    await queue.settle()
    if observesLate { queue.addObserver(observer) }
    try await settle(queue)
    queue.removeObserver(observer)
    return queue.transactions.count
  }

  /// Plays an earlier launch without the student's code, which could otherwise remember it in a
  /// static variable. A real crash leaves only the purse.
  func saveAndDie() async throws {
    let queue = PaymentQueue(backend: try store.device(for: "alice"))
    let bought = try await queue.purchase(Payment(productId: "coins"))
    try purse.credit(100, for: bought.signed?.unverifiedPayload.transactionId ?? "")
    run.note("credit 100, and then the app dies", from: "CoinObserver", to: "Purse")
  }

  func buyWhileClosed(_ count: Int) throws {
    // To a customer with no app, the store would hand the first purchase back each time.
    _ = try store.device(for: "alice")
    for _ in 0..<count { try store.perform(.buy("alice", "coins", finishes: false)) }
  }

  func outcome(coins: Int, left: Int) -> Outcome {
    guard purse.coins == coins else {
      return Outcome(failure: "Expected \(coins) coins, but got \(purse.coins).")
    }
    return Outcome(
      isMet: left == 0, otherwise: "The coins are right, but \(left) stayed in the queue.",
      hint: "The store repeats itself until it is acknowledged, even if you have the coins.")
  }

  /// The queue cannot see a task that an observer starts, so that gets a moment more.
  private func settle(_ queue: PaymentQueue) async throws {
    await queue.settle()
    for _ in 0..<20 where !queue.transactions.isEmpty {
      try await Task.sleep(for: .milliseconds(5))
      await queue.settle()
    }
  }
}
