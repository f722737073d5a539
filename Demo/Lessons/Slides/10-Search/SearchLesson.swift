let searchLesson: Lesson = Lesson(
  number: 10, title: "Finding the bug",
  opening: """
    Purchase bugs hide in orders of events that nobody thought to test. So let a program think \
    of them, and have it hand you the shortest story that goes wrong.
    """,
  terms: [
    Term(
      "fault, seed",
      """
      A fault is a broken rule. A seed is the number from which a random sequence can be made \
      again.
      """),
    Term(
      "StoreKit 2",
      "Apple's newer library for purchases, which uses `await` in place of an observer."),
    Term(
      "Ask to Buy",
      "A child's purchase waits for a parent's approval, which may come days later."),
    Term(
      "refund",
      "The store gives the money back, and the app must take away what it unlocked."),
    Term(
      "`UserDefaults`",
      "Small values on disk, each under a key. A crash can fall between two writes."),
  ],
  ideas: [
    Idea(
      "Write rules, not examples",
      """
      A test checks one story. A rule holds in all of them: no charge is granted twice, and \
      access ends when the store's does. A search plays hundreds of sequences of purchases, \
      refunds and crashes, and checks the rules after each step.
      """),
    Idea(
      "A fault is shrunk",
      """
      Most steps of a failing sequence do not matter. The search takes steps away for as long \
      as the rule still breaks. What is left is a scenario, which you can replay until your fix \
      holds.
      """),
    Idea(
      "A driver works the app",
      """
      The search knows nothing of your app. A driver of a few lines tells it how to buy and \
      restore, and what the app has granted. The slide runs a `FaultSearch` inside the lesson. \
      `shopbell check-app` runs that search on StoreKit code as it is, with real crashes.
      """),
    Idea(
      "StoreKit 2 has the same duties",
      """
      Its observer is a loop over `Transaction.updates`, which should start at launch. It \
      brings unfinished purchases, approvals and refunds. `Transaction.currentEntitlements` \
      lists what is unlocked now, so read it afresh after each change. As ever: verify, save \
      once, and then `finish`.
      """),
  ],
  structure: Structure("The search compares what the app has given with what the store sold.") {
    let search = Structure.Box("FaultSearch", "plays and judges", .middle, row: 0)
    let store = Structure.Box("Store", "knows the truth", .left, row: 1)
    let app = Structure.Box("App", "with its driver", .right, row: 1)
    let disk = Structure.Box("Disk", "outlives a crash", .right, row: 2)
    return [
      search.uses(store, "sold?"), search.uses(app, "granted?"), app.uses(store, "buys"),
      app.uses(disk, "saves"),
    ]
  },
  slides: [
    Slide(
      "A search finds it", file: "10-Search/CoinApp.swift", run: searchSlide,
      causes: [8: "disk.write(", 12: "search.replay(", 14: "disk.write("],
      question: Question(
        "This app saves first and finishes last. What will the search find?",
        about: "class App",
        a: "No fault", b: "A pack that is paid for and lost", c: "A pack that is granted twice",
        answer: .c,
        because: """
          A store may deliver a purchase again, after a crash or for no reason at all. This app \
          saved a count and no id, so it cannot tell that it has seen this one.
          """))
  ],
  moral: """
    The report names the broken rule and the few steps that break it, and the trace shows why: \
    one sale, two deliveries and two saves. Nobody had to think of that story. Read the steps, \
    find the line, mend it, and search again.
    """)
