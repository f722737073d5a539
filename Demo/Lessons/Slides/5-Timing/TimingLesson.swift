let timingLesson: Lesson = Lesson(
  number: 5, title: "Timing",
  opening: """
    Three matters of when: an observer who comes late, a post from inside a handler, and a \
    reader who is slower than the poster.
    """,
  ideas: [
    Idea(
      "A sticky event waits",
      """
      An ordinary post is gone once it is delivered. `postSticky` keeps the latest event of its \
      type, and hands it to each observer who joins later. It takes a plain `Event`, the kind \
      that may cross threads.
      """),
    Idea(
      "A post in a handler waits its turn",
      """
      When a handler posts, the center first finishes the event that it is delivering. So \
      everybody hears a cause before its effect. A handler hears its own posts too, so one that \
      always posts its own type would go round and round.
      """),
    Idea(
      "A stream has a buffer",
      """
      A stream lets you read events in a `for await` loop. The poster never waits for that \
      loop, so unread events collect in a buffer. `.newest(2)` keeps the latest two, which \
      suits prices, where old news is worthless.
      """),
  ],
  structure: Structure("The center has three places where an event can wait.") {
    let shop = Structure.Box("Shop", "the poster", .left, row: 0)
    let center = Structure.Box("EventCenter", "delivers in order", .left, row: 1)
    let sticky = Structure.Box("Sticky events", "for latecomers", .right, row: 0)
    let waiting = Structure.Box("Waiting posts", "from handlers", .right, row: 1)
    let buffer = Structure.Box("A stream's buffer", "for a slow reader", .right, row: 2)
    return [
      shop.uses(center, "post"), center.uses(sticky, "keeps"), center.uses(waiting, "queues"),
      center.uses(buffer, "fills"),
    ]
  },
  slides: [
    Slide(
      "Late, nested and slow", file: "5-Timing/Shop.swift", run: timingSlide,
      question: Question(
        "Stock hears `Sold` first, and posts `SoldOut` at once. What does the sign say first?",
        a: "Sold out", b: "One sold", c: "It varies from run to run", answer: .b,
        because: """
          `SoldOut` waits until every observer has heard `Sold`. If it did not, the sign would \
          end on "One sold" in an empty shop.
          """))
  ],
  moral: """
    Nobody hears the first two posts, but the second is sticky, and reaches the latecomer. Stock \
    makes post 4 before the sign has heard post 3, yet the sign hears cause before effect. All \
    three prices reach the reader's buffer, which holds two, and so drops the oldest.
    """)
