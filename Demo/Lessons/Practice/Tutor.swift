import CommandLineKit
import Foundation

/// What a student can ask for, as a command or with a key in `watch`.
@MainActor struct Tutor {
  let workspace: Workspace
  let progress: CourseProgress
  let output: Output

  init(_ call: Invocation, warn: ((String) -> Void)? = nil) throws {
    workspace = try Workspace(call)
    progress = CourseProgress(in: workspace, warn: warn ?? call.warn)
    output = call.output
  }

  /// The lesson that was named, or else the first that is not solved, or else the last.
  func lesson(named word: String?) throws(UsageError) -> Lesson {
    try Lesson.numbered(word ?? "\(progress.unsolved.first ?? course.count)")
  }

  /// Checks an exercise, and notes whether it is solved.
  func check(_ lesson: Lesson, by examiner: Examiner) async throws -> Verdict {
    // It is read first, so that a save during the check is not taken for what passed.
    let answer = try? workspace.answer(to: lesson.number)
    examiner.notices.showProgress("Checking exercise \(lesson.number)...")
    defer { examiner.notices.clearProgress() }
    let verdict = try await examiner.verdict(on: lesson.number)
    progress.setSolution(verdict.isSolved ? answer : nil, of: lesson.number)
    return verdict
  }

  func showHints(for lesson: Lesson) {
    let count = checks[lesson.number - 1].hints.count
    let hints = progress.revealHint(for: lesson.number)
    output.heading("Hints for exercise \(lesson.number)")
    for (number, hint) in zip(1..., hints) { output.paragraph(hint, label: "\(number)/\(count)  ") }
    output.line(hints.count < count ? "Ask again for the next." : "After these comes the solution.")
  }

  func showSolution(of lesson: Lesson) throws {
    output.write(try CourseFile("Solutions/Solution\(lesson.number).swift").text())
  }

  /// Puts the starter back, and returns what to tell the student.
  func reset(_ lesson: Lesson) throws -> String {
    let copy = try workspace.reset(lesson.number)
    progress.forget(lesson.number)
    return "Exercise \(lesson.number) is as it was given."
      + (copy.map { " Your work is kept in \($0.shownPath)" } ?? "")
  }
}
