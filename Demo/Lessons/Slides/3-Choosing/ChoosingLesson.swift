let choosingLesson: Lesson = Lesson(
  number: 3, title: "Choosing",
  opening: "The same feature, built with a delegate and then with an event.",
  ideas: [
    Idea(
      "A delegate has one seat",
      """
      A delegate can answer, because there is only one. That is also its weakness. When a \
      second object takes the seat, the first loses it, and nothing warns you.
      """),
    Idea(
      "An event has no answer",
      """
      Any number may observe an event, but the poster learns nothing from them, not even \
      whether anybody heard. So an event suits news, which is true whoever listens.
      """),
    Idea(
      "The name gives it away",
      """
      Name an event in the past tense, as with `ColorPicked`. If it sounds like a request, it \
      wants an answer, and should be a question to a delegate.
      """),
  ],
  structure: Structure("The delegate reaches one view. The center reaches both.") {
    let picker = Structure.Box("Picker", "has a new color", .middle, row: 0)
    let delegate = Structure.Box("WeakDelegate", "one seat", .left, row: 1)
    let center = Structure.Box("EventCenter", "room for all", .right, row: 1)
    let toolbar = Structure.Box("Toolbar", "a view", .left, row: 2)
    let canvas = Structure.Box("Canvas", "a view", .right, row: 2)
    return [
      picker.uses(delegate, "ask"), picker.uses(center, "post"),
      delegate.holdsWeakly(toolbar, "asks"), center.holdsWeakly(toolbar, "tells"),
      center.holdsWeakly(canvas, "tells"),
    ]
  },
  slides: [
    Slide(
      "One feature, both ways", file: "3-Choosing/Picker.swift", run: choosingSlide,
      question: Question(
        "Which views turn red?",
        a: "Both", b: "Only the canvas", c: "Only the toolbar", answer: .c,
        because: """
          Red goes to the delegate, and the toolbar took that seat from the canvas. Blue goes \
          out as an event, and reaches both.
          """))
  ],
  moral: """
    Does the sender need an answer? Then use a delegate. Could a second party ever care? Then \
    use an event. If both, ask first and announce afterwards. A picked color is news, so here \
    the event wins.
    """)
