let observerLesson: Lesson = Lesson(
  number: 1, title: "Observer",
  opening: """
    One poster, and many listeners who are strangers to it. First in plain Swift, and then with \
    an event center, which lets a listener leave and records who heard what.
    """,
  terms: [
    Term(
      "poster, listener",
      "One announces that something happened, and the other has signed up to hear."),
    Term("handler", "The closure that a listener hands over, to be called for each event."),
    Term(
      "token",
      "What signing up returns. Keep it to go on listening, and `cancel` it to stop."),
    Term(
      "owner",
      """
      An object that you name in place of keeping a token. Listening lasts while it lives, and \
      the handler gets it as its first argument.
      """),
    Term("`@MainActor`", "Marks code that runs on the main thread, where an app's screens live."),
    Term("`named:`", "Gives a listener its name in the diagram, and does nothing else."),
  ],
  ideas: [
    Idea(
      "The poster knows nobody",
      """
      A door could call the clerk and the dog by name, but then each new listener would mean a \
      change to the door. So the door only announces what happened. Whoever cares has signed \
      up beforehand, and is called an observer.
      """),
    Idea(
      "An event is a value",
      """
      An event is a small struct that says what happened. You `post` it to an `EventCenter`, \
      which calls each observer of that type in the order that they joined. Each example \
      starts with a new one, called `center`. A `MainActorEvent` stays on the main actor, so its \
      handlers may change a screen with no lock.
      """),
    Idea(
      "Listening has an end",
      """
      An observation lasts while its owner lives, or until its token is cancelled or dropped. \
      Swift may free a local variable after its last use, so the slides keep theirs with \
      `extendLifetime`. In an app, a property would keep them.
      """),
  ],
  structure: Structure("No arrow joins the door to a listener. Each knows only the center.") {
    let door = Structure.Box("Door", "the poster", .middle, row: 0)
    let center = Structure.Box("EventCenter", "keeps the list", .middle, row: 1)
    let clerk = Structure.Box("Clerk", "listens as an owner", .left, row: 2)
    let dog = Structure.Box("Dog", "listens with a token", .right, row: 2)
    return [
      door.uses(center, "post"), center.holdsWeakly(clerk, "calls"), center.uses(dog, "calls"),
    ]
  },
  slides: [
    Slide(
      "In plain Swift", file: "1-Observer/Bell.swift", run: { _ in plainObserverSlide() },
      question: Question(
        "The bell rings twice. How often does the dog bark?",
        a: "Never", b: "Once", c: "Twice", answer: .b,
        because: """
          The dog joins after Alice has come in. A ring reaches those who are on the list at \
          that moment, and is then gone.
          """)),
    Slide(
      "With an event center", file: "1-Observer/Door.swift", run: observerSlide,
      question: Question(
        "Whom does the clerk greet?",
        a: "Alice, Bob and Carol", b: "Only Bob", c: "Bob and Carol", answer: .c,
        because: """
          There is no clerk yet when Alice comes. The token that is cancelled is the dog's, so \
          the clerk is still listening for Carol.
          """)),
  ],
  moral: """
    Read the diagram downwards. The door's first post reached nobody, its second two listeners, \
    and its third one. They came and went, and the door's code never changed.
    """)
