let delegateLesson: Lesson = Lesson(
  number: 2, title: "Delegate",
  opening: """
    One helper, who answers. A downloader knows how to retry, but not whether it should. It \
    leaves that decision to somebody else.
    """,
  terms: [
    Term(
      "`WeakDelegate`",
      "A slot for one delegate, which you put in its `value`. It may be empty."),
    Term(
      "`$0`",
      """
      In the closure of `ask` or `tell`, this is the delegate. The string before it only \
      labels the diagram's arrow.
      """),
    Term(
      "`any`",
      "`any DownloaderDelegate` is a value of whatever type conforms to that protocol."),
  ],
  ideas: [
    Idea(
      "A protocol is a job description",
      """
      The downloader lists what it needs from a helper in a protocol. The object that takes \
      the job is its delegate. The downloader never learns that object's type, so it can serve \
      any screen, or a test.
      """),
    Idea(
      "Ask, or tell",
      """
      `ask` puts a question and waits for the answer. `tell` only reports. By custom, the name \
      of a question begins with "should", and that of a report with "did".
      """),
    Idea(
      "There may be no delegate",
      """
      A screen usually owns its downloader. If the downloader owned the screen too, neither \
      could be freed, so a `WeakDelegate` does not keep its delegate alive. Each question \
      therefore needs a default. Choose the answer that does least harm.
      """),
  ],
  structure: Structure("The downloader knows the protocol, and has never heard of screens.") {
    let downloader = Structure.Box("Downloader", "does the work", .middle, row: 0)
    let job = Structure.Box("DownloaderDelegate", "the protocol", .middle, row: 1)
    let screen = Structure.Box("Screen", "makes the decisions", .middle, row: 2)
    return [downloader.holdsWeakly(job, "asks and tells"), screen.conforms(to: job)]
  },
  slides: [
    Slide(
      "A downloader that asks", file: "2-Delegate/Downloader.swift", run: delegateSlide,
      question: Question(
        "Which of the three downloads finish?",
        a: "Only the second", b: "The first and the second", c: "All three", answer: .a,
        because: """
          The first has no delegate, so the default says not to retry. The screen allows one \
          retry, which is enough for the second and too few for the third.
          """))
  ],
  moral: """
    The dotted arrows are new: answers come back, and change what the downloader does next. \
    That is why there is one delegate. Two might disagree.
    """)
