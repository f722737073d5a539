import CommandLineKit

extension Command {
  static let list: Command = Command(name: "list", summary: "List the lessons.") { call in
    call.output.line("Observers, delegates and transaction queues, in one hour.\n")
    for lesson in course { call.output.line("  \(lesson.number)  \(lesson.title)") }
    call.output.line("\nBegin with:  swift run lessons 1")
    return .done
  }

  static let all: Command = Command(
    name: "all", summary: "Show and run every lesson.", options: Presenter.options
  ) { call in
    try await Presenter(call: call).present(course)
    return .done
  }

  static let check: Command = Command(
    name: "check", summary: "Say what is still wrong in an exercise.",
    operands: [.optional("N", "The lesson's number; leave it out to check them all")],
    options: [.flag("in-process", "Run with no guard against crashes, as a debugger needs")],
    examples: ["lessons check 1"],
    details: "The exit status is 0 if every goal is met, and 1 if not."
  ) { call in
    var isSolved = true
    for (index, lesson) in try lessons(numbered: call.operands("N").first).enumerated() {
      if index > 0 { call.output.line() }
      let examiner = Examiner(lesson: lesson, output: call.output)
      let passes =
        call.has("in-process") ? try await examiner.passes() : try examiner.passesInChildProcess()
      isSolved = isSolved && passes
    }
    return isSolved ? .done : .no
  }

  /// The command that is the lesson's number.
  init(showing lesson: Lesson) {
    self.init(name: "\(lesson.number)", summary: "\(lesson.title).", options: Presenter.options) {
      try await Presenter(call: $0).present([lesson])
      return .done
    }
  }

  private static func lessons(numbered word: String?) throws(UsageError) -> [Lesson] {
    guard let word, word != "all" else { return course }
    return [try Lesson.numbered(word)]
  }
}
