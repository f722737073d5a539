let stateLesson: Lesson = Lesson(
  number: 9, title: "State and pipelines",
  opening: """
    An event says what happened. State says how things are now. A search box has state that \
    changes with every key, and a server that should not hear of every key.
    """,
  terms: [
    Term(
      "`value`, `update`",
      "Read or set a live value through `value`, or change it in place with `update`."),
    Term(
      "`DerivedValue`",
      """
      A live value that can be read and observed, but not set. Both `map` and `readOnly` make \
      one.
      """),
    Term("pipeline", "A chain of steps between a value and its handler."),
    Term("trace", "The record of a run, from which its diagram is drawn."),
  ],
  ideas: [
    Idea(
      "A live value is never missed",
      """
      A `LiveValue` holds a value that you can read at any time. An observer gets the current \
      value first and then every change, so it cannot come too late. `map` derives a second \
      value, which follows the first and so cannot go stale.
      """),
    Idea(
      "A pipeline thins the changes",
      """
      Each step passes some values on. `dropFirst` skips the starting value. `debounce` holds \
      a value until there is a pause, and drops it if a newer one comes first. \
      `removeDuplicates` drops one that equals the last that it passed.
      """),
    Idea(
      "A handler may await",
      """
      `observeAsync` runs its handler in a task. By default the calls run one at a time, in \
      order, which suits saving. With `.latestWins`, a new value cancels the running call, \
      which suits searching.
      """),
    Idea(
      "Pass the clock in",
      """
      A test that really sleeps is slow, and fails on a busy machine. A `SteppedClock` moves \
      only when you `advance` it, and `settle` waits for the handlers. The app passes a \
      `ContinuousClock` to the same code.
      """),
  ],
  structure: Structure("Values flow one way. The search sets state, and never sees a screen.") {
    let query = Structure.Box("query", "a LiveValue", .left, row: 0)
    let debounce = Structure.Box("debounce", "waits for a pause", .right, row: 0)
    let unique = Structure.Box("removeDuplicates", "drops a repeat", .right, row: 1)
    let search = Structure.Box("Search", "an async handler", .left, row: 1)
    let result = Structure.Box("result", "a LiveValue", .left, row: 2)
    let screen = Structure.Box("Screen", "an observer", .right, row: 2)
    return [
      query.uses(debounce, "each key"), debounce.uses(unique, "the latest"),
      unique.uses(search, "if new"), search.uses(result, "update"), result.uses(screen, "calls"),
    ]
  },
  slides: [
    Slide(
      "A search box", file: "9-State/Typist.swift", run: stateSlide,
      question: Question(
        "The query changes four times. How often is the server asked?",
        a: "Four times", b: "Once", c: "Twice", answer: .b,
        because: """
          Only two values are followed by a pause of 300 ms, and both are "dusk". \
          `removeDuplicates` drops the second.
          """))
  ],
  moral: """
    Every change reaches the pipeline, and the trace shows which step dropped all but one. \
    The order of the steps matters: before `debounce`, `removeDuplicates` would see four \
    changes with no repeat in a row, and the server would be asked twice.
    """)
