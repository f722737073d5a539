import CommandLineKit
import Foundation

/// The student's loop: it checks an exercise at each save, and moves on once that is solved.
@MainActor final class Watch {
  private static let keys: String =
    "h hint   s solution   r reset   n next   c check again   q quit"

  private let tutor: Tutor
  private let output: Output
  private let printer: VerdictPrinter
  /// What has happened since the last screen. It waits, because each screen clears the one before.
  private let news = News()
  private var lesson: Lesson
  private var saves: SaveDetector

  private final class News { var lines: [(text: String, isGood: Bool)] = [] }

  init(_ call: Invocation) throws {
    tutor = try Tutor(call) { [news] in news.lines.append(($0, false)) }
    output = call.output
    printer = VerdictPrinter(output: output)
    lesson = try tutor.lesson(named: call.operands("N").first)
    saves = SaveDetector(workspace: tutor.workspace)
  }

  /// Returns when every exercise is solved, or the student quits.
  func run() async throws {
    let keyboard = Keyboard()
    defer { keyboard.close() }
    while try await showNextFailure() {
      guard try await waitForReasonToCheck(keyboard) else { return }
    }
  }

  /// Checks from the current exercise on, until one fails. Returns false if none is left.
  private func showNextFailure() async throws -> Bool {
    while true {
      let examiner = Examiner(
        workspace: tutor.workspace, notices: output, diagramWidth: printer.diagramWidth)
      output.flush()
      let verdict = try await tutor.check(lesson, by: examiner)
      guard verdict.isSolved else {
        show(verdict)
        return true
      }
      news.lines.append(("Exercise \(lesson.number) is solved.", true))
      guard let next = nextUnsolved else {
        showStatus()
        output.line("That was the last exercise. Well done!")
        return false
      }
      lesson = next
    }
  }

  /// Answers keys until there is something to check. Returns false if the student quits.
  private func waitForReasonToCheck(_ keyboard: Keyboard) async throws -> Bool {
    while true {
      output.flush()
      let saved = saves.savedLessons()
      if let first = saved.first {
        // The loop follows the student to whichever exercise they work on.
        if !saved.contains(lesson.number) { lesson = course[first - 1] }
        return true
      }
      switch keyboard.nextKey() {
      case "h":
        output.line()
        tutor.showHints(for: lesson)
        output.line("\n" + Self.keys)
      case "s":
        output.line()
        try tutor.showSolution(of: lesson)
        output.line("\n" + Self.keys)
      case "r":
        news.lines.append((try tutor.reset(lesson), true))
        saves = SaveDetector(workspace: tutor.workspace)
        return true
      case "n":
        lesson = nextUnsolved ?? lesson
        return true
      case "c": return true
      case "q", "\u{4}": return false
      case nil: try await Task.sleep(for: .milliseconds(150))
      default: break
      }
    }
  }

  /// After the last lesson it comes round to those that were skipped.
  private var nextUnsolved: Lesson? {
    let unsolved = tutor.progress.unsolved
    return (unsolved.first { $0 > lesson.number } ?? unsolved.first).map { course[$0 - 1] }
  }

  private func show(_ verdict: Verdict) {
    if output.isTerminal { output.write("\u{1B}[H\u{1B}[2J") }
    output.heading("Exercise \(lesson.number): \(lesson.title)", rule: "=")
    printer.printBriefly(verdict)
    showStatus()
    if tutor.workspace.isUntouched(lesson.number) {
      output.line("Its lesson:  swift run lessons \(lesson.number)")
    }
    let met = "\(verdict.results.count(where: \.passed)) of \(verdict.results.count) goals met."
    output.line("\(met) Edit \(tutor.workspace.file(of: lesson.number).shownPath), and save.")
    output.line(Self.keys)
  }

  private func showStatus() {
    output.line()
    for (text, isGood) in news.lines { printer.printMarked(text, isGood: isGood) }
    news.lines = []
    let unsolved = tutor.progress.unsolved
    let bar = course.map {
      unsolved.contains($0.number) ? $0.number == lesson.number ? ">" : "." : "#"
    }
    output.line("[\(bar.joined())] \(course.count - unsolved.count) of \(course.count) solved")
  }
}
