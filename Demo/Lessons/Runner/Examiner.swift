import CommandLineKit
import Foundation

/// Tries a student's exercise against its goals.
@MainActor struct Examiner {
  /// A goal takes a fraction of a second, so one that takes this long is stuck.
  nonisolated static let defaultSecondsAllowed: Int = 10

  /// A person in a debugger needs the program to stay, and may take as long as they like.
  enum Debugging {
    /// This process turns into the exercise's program, and a debugger follows it there.
    case inThisProcess
    /// The program is only named, since this process has more to check or to print.
    case later
  }

  let workspace: Workspace
  /// Where to tell of a long wait, or of a program that was kept.
  let notices: Output
  /// The width of each of the two diagrams.
  let diagramWidth: Int
  var secondsAllowed: Int = defaultSecondsAllowed
  var debugging: Debugging?
  /// Whether an exercise that nobody has touched is worth a build of minutes.
  var buildsForStarter: Bool = true

  func verdict(on lesson: Int) async throws -> Verdict {
    do {
      _ = try workspace.answer(to: lesson)
      guard case .script = checks[lesson - 1].goals[0].method else {
        return try await verdict(onApp: lesson)
      }
      return try await verdict(onProgram: lesson)
    } catch let obstacle as Obstacle {
      return Verdict(obstacle, lesson: lesson)
    }
  }

  private func verdict(onProgram lesson: Int) async throws -> Verdict {
    let kept = try debugging.map { _ in try workspace.stateFile("exercise-\(lesson)") }
    let program = try await ExerciseProgram(
      compiling: workspace.file(of: lesson), lesson: lesson, forDebuggerAt: kept)
    if debugging == .inThisProcess {
      notices.clearProgress()
      notices.flush()
      try program.replaceThisProcess()
    }
    if let kept { notices.line("To try all the goals in one process, run: lldb \(kept.shownPath)") }
    var results = try await program.results(
      secondsAllowed: debugging == nil ? secondsAllowed : nil, width: diagramWidth)

    // This program holds the solutions, so the same goal run here gives the expected trace.
    for index in results.indices where results[index].trace != nil {
      let goal = checks[lesson - 1].goals[index]
      let trace = await goal.run(author: "Solution\(lesson)", width: diagramWidth).trace
      results[index].expectedTrace = trace?.replacing("Solution", with: "Exercise")
    }
    return Verdict(results: results, warnings: program.warnings)
  }

  private func verdict(onApp lesson: Int) async throws -> Verdict {
    let exercise = try AppExercise(
      file: workspace.file(of: lesson), lesson: lesson,
      faultFolder: workspace.stateFolder.appending(path: "faults"))
    if !exercise.missingProducts.isEmpty {
      guard buildsForStarter || !workspace.isUntouched(lesson) else {
        throw Obstacle(
          reason: "The exercise is as it was given, and its first check takes minutes.",
          hint: "Run: swift run lessons check \(lesson)")
      }
      notices.clearProgress()
      notices.line("Building check-app and its stand-ins. This takes minutes, but only once.")
      try await exercise.buildMissingProducts()
    }
    return Verdict(results: try await exercise.results())
  }
}
