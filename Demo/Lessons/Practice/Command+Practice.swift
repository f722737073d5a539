import CommandLineKit

extension Command {
  private static let lessonOrCurrent: Operand = .optional(
    "N", "The lesson's number; by default, the first that is not solved")

  static let watch: Command = Command(
    name: "watch", summary: "Check an exercise at each save, and move on when it is solved.",
    operands: [lessonOrCurrent], options: [Workspace.option]
  ) { call in
    try await Watch(call).run()
    return .done
  }

  static let hint: Command = Command(
    name: "hint", summary: "Show one more hint for an exercise.", operands: [lessonOrCurrent],
    options: [Workspace.option]
  ) { @MainActor call in
    let tutor = try Tutor(call)
    tutor.showHints(for: try tutor.lesson(named: call.operands("N").first))
    return .done
  }

  static let solution: Command = Command(
    name: "solution", summary: "Show one answer to an exercise.", operands: [lessonOrCurrent],
    options: [Workspace.option]
  ) { @MainActor call in
    let tutor = try Tutor(call)
    try tutor.showSolution(of: tutor.lesson(named: call.operands("N").first))
    return .done
  }

  static let reset: Command = Command(
    name: "reset", summary: "Start an exercise afresh, and keep a copy of your work.",
    operands: [.required("N", "The lesson's number")], options: [Workspace.option]
  ) { @MainActor call in
    call.output.paragraph(try Tutor(call).reset(Lesson.numbered(call.operand("N"))))
    return .done
  }
}
