let queueLesson: Lesson = Lesson(
  number: 6, title: "The transaction queue",
  opening: """
    An event that is missed is gone, which will not do for money. A store keeps each purchase, \
    and delivers it at every launch, until the app says that it has it.
    """,
  terms: [
    Term(
      "store, StoreKit",
      """
      The store takes the customer's money. StoreKit is Apple's library for talking to it. \
      Here a `StoreSimulator` plays the store.
      """),
    Term(
      "catalog, consumable",
      """
      A catalog lists what is for sale. A consumable, such as coins, is used up and can be \
      bought again.
      """),
    Term(
      "`state`, `signed`",
      """
      A transaction is first `.purchasing`, and then `.purchased` or `.failed`. Once it is \
      paid for, `signed` holds the store's record of it.
      """),
    Term(
      "restore",
      "To ask the store again for what a customer owns for good, as on a new phone."),
    Term(
      "`settle()`",
      "Waits until the work under way is done, so that a slide runs in one order."),
  ],
  ideas: [
    Idea(
      "The store remembers",
      """
      An app can die at any line, even just after the customer has paid. So the store keeps a \
      record of the sale, called a transaction. At each launch the app's `PaymentQueue` \
      connects, and tells its observers of every transaction that is unfinished.
      """),
    Idea(
      "Save first, and finish last",
      """
      `finish` tells the store that it may forget the transaction. Call it only once the coins \
      are safely on disk. If the save fails, do not finish, and the store will try again.
      """),
    Idea(
      "Expect it twice",
      """
      The app may also die between saving and finishing, and then the same purchase comes \
      again. Rarely, a store repeats even a finished one. So save the transaction's id with the \
      coins. When an id returns, give nothing, but do finish it.
      """),
    Idea(
      "Apple's queue is this pattern",
      """
      In StoreKit 1 the queue is `SKPaymentQueue`, the observer is an \
      `SKPaymentTransactionObserver`, and finishing is `finishTransaction`. Shopbell has those \
      names too, over the same simulated store.
      """),
  ],
  structure: Structure("A crash takes the middle row. Only the store and the disk outlive it.") {
    let store = Structure.Box("Store", "keeps the unfinished", .left, row: 0)
    let queue = Structure.Box("PaymentQueue", "new at each launch", .left, row: 1)
    let app = Structure.Box("App", "the observer", .right, row: 1)
    let disk = Structure.Box("Disk", "keeps coins and ids", .right, row: 2)
    return [
      store.uses(queue, "1. deliver"), queue.holdsWeakly(app, "2. update"),
      app.uses(disk, "3. save"), app.uses(store, "4. finish"),
    ]
  },
  slides: [
    Slide(
      "A crash, and two more launches", file: "6-Queue/Launches.swift", run: queueSlide,
      question: Question(
        "Alice pays, and the app dies before it saves. What becomes of her coins?",
        about: "for transaction in all",
        a: "They are lost", b: "They come at the second launch",
        c: "They come at the second launch, and again at the third", answer: .b,
        because: """
          The first launch never called `finish`, so the store still owed the coins. The second \
          did, and so the third finds nothing unfinished.
          """)),
    Slide(
      "The same observer, in Apple's names", file: "6-Queue/AppleNames.swift",
      run: { _ in try await appleNamesSlide() },
      question: Question(
        "Apple's observer is added after the purchase was made. Does it hear of it?",
        about: "class Apples",
        a: "Yes, as soon as it is added", b: "No, it came too late",
        c: "Only if Alice restores her purchases", answer: .a,
        because: """
          Under either set of names, a new observer first hears of all that is unfinished. It \
          finishes that purchase, so ours hears only of the new one.
          """)),
  ],
  moral: """
    In the first run she paid once, at step 6. The app heard of it at step 7, and again at step \
    12, after the crash. Only `finish`, which reached the store at step 14, removed it. So save \
    first and finish last, and expect to meet a purchase that you have seen before.
    """)
