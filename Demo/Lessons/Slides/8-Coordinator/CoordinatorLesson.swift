let coordinatorLesson: Lesson = Lesson(
  number: 8, title: "Putting it together",
  opening: """
    A coordinator decides what comes next. What it depends on is behind a protocol, so the same \
    code runs against a fake and against a store.
    """,
  terms: [
    Term(
      "entitlement, grant",
      "An entitlement is what a customer may use now. To grant is to give what was bought."),
    Term(
      "`nonConsumable`",
      "A product that is bought once and kept. Here it is a picture of dunes."),
    Term("paywall", "The screen that offers a subscription."),
    Term("`Sendable`", "Marks a type that is safe to share between threads."),
    Term(
      "`LocalTestingVerifier`",
      """
      It accepts unsigned transactions, to keep the slide short. An app must use lesson 7's \
      `StoreVerifier`.
      """),
  ],
  ideas: [
    Idea(
      "Screens do not know each other",
      """
      A screen reports a tap to its delegate, and no more. That delegate is the coordinator, \
      the one object that knows which screen follows which. To change the flow, you change \
      only the coordinator.
      """),
    Idea(
      "Hand it what it needs",
      """
      What an object makes for itself cannot be replaced from outside. So the coordinator is \
      given its shop, and knows it only as a protocol. A test gives it a fake, and the app's \
      launch gives it the real one. This is called dependency injection.
      """),
    Idea(
      "Entitlements does the careful part",
      """
      `Entitlements` is a transaction observer that follows lessons 6 and 7 for you. It \
      verifies, saves once, and then finishes. The rest of the app only asks it what the \
      customer owns.
      """),
  ],
  structure: Structure("Nothing in the top two rows names a store.") {
    let gallery = Structure.Box("Gallery", "a screen", .left, row: 0)
    let coordinator = Structure.Box("Coordinator", "knows the flow", .right, row: 0)
    let shop = Structure.Box("Shop", "the protocol", .middle, row: 1)
    let closed = Structure.Box("ClosedShop", "a fake, for tests", .left, row: 2)
    let real = Structure.Box("RealShop", "uses the queue", .right, row: 2)
    return [
      gallery.holdsWeakly(coordinator, "asks"), coordinator.uses(shop, "unlock"),
      closed.conforms(to: shop), real.conforms(to: shop),
    ]
  },
  slides: [
    Slide(
      "One coordinator, two shops", file: "8-Coordinator/Gallery.swift", run: coordinatorSlide,
      causes: [1: "= Entitlements(", 4: "queue.purchase("],
      question: Question(
        "The fake shop gives way to the real one. What must change in `Coordinator`?",
        about: "protocol Shop",
        a: "Nothing", b: "It must observe the payment queue", c: "It must call `finish`",
        answer: .a,
        because: """
          It knows only the `Shop` protocol. The real shop buys, and `Entitlements` observes \
          and finishes, all behind `unlock`.
          """))
  ],
  moral: """
    At launch, step 1 announces what Alice owns: nothing yet. The gallery then asks the same \
    question twice. Between step 3 and its answer, a whole purchase goes by as events, and \
    neither gallery nor coordinator has to know.
    """)
