import CommandLineKit

extension Command {
  static let check: Command = Command(
    name: "check", summary: "Say what is still wrong in an exercise.",
    operands: [.optional("N", "The lesson's number; leave it out to check them all")],
    options: [
      .flag("json", "Print only {\"passed\", \"goals\"}, and save no progress"),
      Workspace.option,
      .value(
        "time-limit", "SECONDS",
        "How long a goal may run (default \(Examiner.defaultSecondsAllowed))"),
      .flag("in-process", "Run exercise N in this process, for a debugger"),
    ],
    examples: ["lessons check 1", "lessons check --json --exercises handed-in/alice"],
    details: "The exit status is 0 if every goal is met, and 1 if not."
  ) { @MainActor call in
    let word = call.operands("N").first ?? "all"
    let lessons = word == "all" ? course : [try Lesson.numbered(word)]
    let debugging: Examiner.Debugging = word == "all" || call.has("json") ? .later : .inThisProcess
    let examiner = Examiner(
      workspace: try Workspace(call), notices: call.errors,
      diagramWidth: call.has("json") ? 80 : VerdictPrinter(output: call.output).diagramWidth,
      secondsAllowed: try call.integer("time-limit", in: 1...3600)
        ?? Examiner.defaultSecondsAllowed,
      debugging: call.has("in-process") ? debugging : nil, buildsForStarter: word != "all")
    let isSolved =
      call.has("json")
      ? try await grade(lessons, by: examiner, to: call.output)
      : try await explain(lessons, by: examiner, tutor: Tutor(call))
    return isSolved ? .done : .no
  }

  @MainActor private static func grade(
    _ lessons: [Lesson], by examiner: Examiner, to output: Output
  )
    async throws -> Bool
  {
    struct Grade: Encodable {
      let passed: Bool
      let goals: [Verdict.Result]
    }
    var goals: [Verdict.Result] = []
    for lesson in lessons { goals += try await examiner.verdict(on: lesson.number).results }
    let grade = Grade(passed: goals.allSatisfy(\.passed), goals: goals)
    try output.json(grade)
    return grade.passed
  }

  @MainActor private static func explain(_ lessons: [Lesson], by examiner: Examiner, tutor: Tutor)
    async throws -> Bool
  {
    let output = tutor.output
    var isSolved = true
    for (index, lesson) in lessons.enumerated() {
      if index > 0 { output.line() }
      output.heading("Exercise \(lesson.number): \(lesson.title)", rule: "=")
      output.flush()
      let verdict = try await tutor.check(lesson, by: examiner)
      VerdictPrinter(output: output).printInFull(verdict)

      let advice =
        !verdict.isSolved
        ? "Edit \(tutor.workspace.file(of: lesson.number).shownPath), and check again."
        : lesson.number < course.count
          ? "Next: swift run lessons \(lesson.number + 1)" : "That was the last exercise."
      output.line(
        "\n\(verdict.results.count(where: \.passed)) of \(verdict.results.count) met. \(advice)")
      isSolved = isSolved && verdict.isSolved
    }
    return isSolved
  }
}
