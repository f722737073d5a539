import CommandLineKit

extension Command {
  static let list: Command = Command(
    name: "list", summary: "List the lessons.", options: [Workspace.option]
  ) { @MainActor call in
    let unsolved = try Tutor(call).progress.unsolved
    call.output.line("Observers, delegates and transaction queues.\n")
    for lesson in course {
      let number = String(" \(lesson.number)".suffix(2))
      let mark = unsolved.contains(lesson.number) ? "" : "  (solved)"
      call.output.line(" \(number)  \(lesson.title)\(mark)")
    }
    guard let next = unsolved.first else { return .done }
    call.output.line("\n\(next == 1 ? "Begin" : "Go on") with:  swift run lessons \(next)")
    call.output.line("Practice:    swift run lessons watch")
    return .done
  }

  static let all: Command = Command(
    name: "all", summary: "Show and run every lesson.", options: Presenter.options
  ) { call in
    try await Presenter(call: call).present(course)
    return .done
  }

  /// The command that is the lesson's number.
  init(showing lesson: Lesson) {
    self.init(name: "\(lesson.number)", summary: "\(lesson.title).", options: Presenter.options) {
      try await Presenter(call: $0).present([lesson])
      return .done
    }
  }
}
