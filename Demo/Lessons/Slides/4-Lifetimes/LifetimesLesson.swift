let lifetimesLesson: Lesson = Lesson(
  number: 4, title: "Lifetimes",
  opening: """
    Two bugs that neither crash nor warn: an observer that lives too long, and a delegate that \
    dies too soon.
    """,
  terms: [
    Term(
      "strong, weak",
      """
      A strong reference keeps an object alive. A weak one becomes `nil` when the object is \
      freed.
      """),
    Term("capture", "A closure captures what it mentions, and holds it strongly."),
    Term("leak", "An object that nobody needs, and that is never freed."),
  ],
  ideas: [
    Idea(
      "A cycle is never freed",
      """
      Swift frees an object when the last strong reference to it goes. A closure that says \
      `self` holds a strong one. If the object also keeps that closure, through a token, each \
      keeps the other alive for ever.
      """),
    Idea(
      "Let the center lend the owner",
      """
      With `owner: self`, the center holds the object weakly, and passes it to the closure as \
      its first argument. Use that argument. A closure that still says `self` leaks as before.
      """),
    Idea(
      "Somebody must own a delegate",
      """
      A weak reference keeps nothing alive. A delegate that is made and assigned in one line \
      has no other reference, and is freed at once. Keep it in a property.
      """),
  ],
  structure: Structure("Three strong arrows make a cycle. One weak arrow would break it.") {
    let leaky = Structure.Box("LeakyScreen", "never freed", .middle, row: 0)
    let token = Structure.Box("EventToken", "keeps it observing", .left, row: 1)
    let closure = Structure.Box("The closure", "says self", .right, row: 1)
    let center = Structure.Box("EventCenter", "lends the owner", .left, row: 2)
    let tidy = Structure.Box("TidyScreen", "freed when closed", .right, row: 2)
    return [
      leaky.uses(token, "keeps"), token.uses(closure, "keeps"), closure.uses(leaky, "captures"),
      center.holdsWeakly(tidy, "owner"),
    ]
  },
  slides: [
    Slide(
      "Too strong, and too weak", file: "4-Lifetimes/Player.swift", run: lifetimesSlide,
      question: Question(
        "Both screens are closed, and then the song changes. Who redraws?",
        about: "// Too strong",
        a: "Only `LeakyScreen`", b: "Neither", c: "Both", answer: .a,
        because: """
          Its own closure keeps it alive, so it goes on observing. Nothing holds `TidyScreen` \
          strongly, so it was freed when it closed.
          """))
  ],
  moral: """
    The arrow that ends in x found its screen freed, as it should be. The one that arrives is \
    the leak, and `center.observers` gives its line. "No delegate", just after you set one, \
    means that nobody owned it.
    """)
