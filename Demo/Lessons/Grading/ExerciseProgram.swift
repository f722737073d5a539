import CommandLineKit
import Foundation

/// A program of one exercise and its check.
///
/// No student's code is part of `lessons` itself. So an exercise that does not compile stops no
/// command and no other exercise.
@MainActor struct ExerciseProgram {
  private static let compileTimeLimit: Duration = .seconds(180)

  let warnings: String
  private let lesson: Int
  private let executable: URL
  /// It holds the program, unless that is kept for a debugger.
  private let scratch: ScratchFolder?

  /// Throws an `Obstacle` if the file does not compile. Given a path for a debugger, it puts the
  /// program there.
  init(compiling file: URL, lesson: Int, forDebuggerAt kept: URL? = nil) async throws {
    self.lesson = lesson
    let scratch = try ScratchFolder()
    self.scratch = kept == nil ? scratch : nil
    executable = kept ?? scratch.file("exercise")
    let main = """
      @_exported import LessonKit
      @main enum ExerciseMain {
        static func main() async throws {
          try await LessonKit.GoalProgram.main(check\(lesson)(), author: "Exercise\(lesson)")
        }
      }
      """
    let files = [
      file, CourseFile("Checks/Check\(lesson).swift").url,
      try scratch.write(main, to: "ExerciseMain.swift"),
    ]
    let command =
      [
        "swiftc", "-module-name", "Exercises", "-parse-as-library", "-swift-version", "6", "-wmo",
        "-diagnostic-style", "llvm", "-o", executable.path,
      ] + (kept == nil ? ["-Xlinker", "-S"] : ["-g"]) + files.map(\.path)
      + (try BuildProducts().compilerArguments(keepingFilesIn: scratch))
    let build = try await Subprocess(command: command, timeLimit: Self.compileTimeLimit).run()
    let messages = CompilerMessages(build.errors, about: file)
    guard build.ending == .exited(0) else {
      throw Obstacle.notCompiling(
        build.ending == .timedOut ? "The compiler did not come to an end." : messages.errors,
        lesson: lesson)
    }
    warnings = messages.warnings
    extendLifetime(scratch)
  }

  /// Goes on as the program, which tries all the goals with no guard against a crash.
  func replaceThisProcess() throws -> Never {
    // The runtime's threads block signals, and the program would inherit that and ignore Ctrl-C.
    var none = sigset_t()
    sigemptyset(&none)
    pthread_sigmask(SIG_SETMASK, &none, nil)
    execv(executable.path, [strdup(executable.path), nil])
    throw CommandError("cannot run \(executable.shownPath): \(String(cString: strerror(errno)))")
  }

  /// Tries each goal in a process of its own. They run side by side, so that an endless loop costs
  /// one wait and not one for each goal.
  func results(secondsAllowed: Int?, width: Int) async throws -> [Verdict.Result] {
    let tasks = checks[lesson - 1].goals.indices.map { index in
      Task { try await result(ofGoalAt: index, secondsAllowed: secondsAllowed, width: width) }
    }
    var results: [Verdict.Result] = []
    for task in tasks { results.append(try await task.value) }
    return results
  }

  private func result(ofGoalAt index: Int, secondsAllowed: Int?, width: Int) async throws
    -> Verdict.Result
  {
    let request = GoalProgram.Request(
      index: index, width: width, secondsToLive: secondsAllowed.map { $0 + 10 } ?? 0)
    // Swift's own crash report buries the one useful line, and takes seconds to write.
    let run = try await Subprocess(
      command: [executable.path, GoalProgram.requestFlag],
      environment: ["SWIFT_BACKTRACE": "enable=no"], input: try JSONEncoder().encode(request),
      timeLimit: secondsAllowed.map { .seconds($0) }
    ).run()
    var outcome = Self.failure(for: run.ending, secondsAllowed: secondsAllowed ?? 0)
    if let reply = try? JSONDecoder().decode(GoalProgram.Reply.self, from: run.output),
      reply.token == request.token
    {
      outcome = reply.outcome
    }
    // The addresses that follow a fatal error tell a student nothing.
    let printed = run.errors.components(separatedBy: "Current stack trace:")[0]
    return Verdict.Result(
      of: checks[lesson - 1].goals[index], in: lesson, outcome, output: printed)
  }

  /// What to say of a process that gave no reply.
  private static func failure(for ending: Subprocess.Ending, secondsAllowed: Int) -> Outcome {
    switch ending {
    case .exited:
      Outcome(
        failure: "Your code ended the program before the goal was judged.",
        hint: "Look for a call to exit or exec. Only code that returns can pass.")
    case .timedOut, .signalled(SIGALRM):
      Outcome(
        failure: "Your code was still running after \(secondsAllowed) s.",
        hint: "Look for a loop with no way out, or a wait for something that never comes.")
    case .flooded:
      Outcome(
        failure: "Your code printed more than \(Subprocess.outputLimit >> 20) MB, and was stopped.",
        hint: "Look for a loop with no way out around a print.")
    case .signalled(SIGSEGV), .signalled(SIGBUS):
      Outcome(
        failure: "Your code crashed.", hint: "Look for a function that calls itself without end.")
    case .signalled:
      Outcome(
        failure: "Your code crashed.",
        hint: "A \"Fatal error\" says why. Look for a !, a try!, an index, an unowned reference, "
          + "or a loop that uses up all memory.")
    }
  }
}
