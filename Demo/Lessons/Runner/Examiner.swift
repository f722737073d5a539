import CommandLineKit
@preconcurrency import Foundation

/// Checks an exercise, and says what is still wrong.
struct Examiner {
  /// A check takes a fraction of a second, so one that takes this long is stuck.
  private static let secondsAllowed: UInt32 = 10

  let lesson: Lesson
  let output: Output

  /// Runs the check in a second process, which a student's crash or endless loop cannot outlast.
  func passesInChildProcess() throws -> Bool {
    output.heading("Exercise \(lesson.number): \(lesson.title)", rule: "=")
    output.flush()

    let child = Process()
    child.executableURL = Bundle.main.executableURL
    child.arguments = ["check", "\(lesson.number)", "--in-process"]
    child.standardInput = FileHandle.nullDevice
    // Swift's own crash report buries the one useful line, and on a terminal it waits for a key.
    child.environment = ProcessInfo.processInfo.environment.merging([
      "SWIFT_BACKTRACE": "enable=no", Self.alarmVariable: "1",
    ]) { $1 }
    let errors = Pipe()
    child.standardError = errors
    try child.run()
    let report = String(decoding: errors.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
    // The addresses that follow a fatal error tell a student nothing.
    Output.standardError.write(report.components(separatedBy: "Current stack trace:")[0])
    child.waitUntilExit()
    guard child.terminationReason == .uncaughtSignal else { return child.terminationStatus == 0 }

    output.paragraph(Self.explanation(ofSignal: child.terminationStatus), label: "FAIL  ")
    output.line("\nEdit \(lesson.exercise.name), and check again.")
    return false
  }

  /// Runs the check here.
  func passes() async throws -> Bool {
    // Only a child has a time limit. A person in a debugger may take as long as they like.
    if ProcessInfo.processInfo.environment[Self.alarmVariable] != nil { alarm(Self.secondsAllowed) }
    // What a student prints must survive a crash, in an editor's pipe as on a terminal.
    setvbuf(stdout, nil, _IOLBF, 0)
    let goals = try await lesson.check()
    alarm(0)
    fflush(nil)

    for goal in goals {
      output.paragraph(goal.title, label: goal.isMet ? "ok    " : "FAIL  ")
      if goal.isMet { continue }
      output.paragraph(goal.evidence, label: "        ")
      output.paragraph(goal.hint, label: "        Hint: ")
    }
    let met = goals.count(where: \.isMet)
    let isSolved = met == goals.count
    let advice = isSolved ? nextStep : "Edit \(lesson.exercise.name), and check again."
    output.line("\n\(met) of \(goals.count) met. \(advice)")
    return isSolved
  }

  private static let alarmVariable: String = "LESSONS_TIME_LIMIT"

  private var nextStep: String {
    lesson.number < course.count
      ? "Next: swift run lessons \(lesson.number + 1)" : "That was the last exercise."
  }

  private static func explanation(ofSignal signal: Int32) -> String {
    switch signal {
    case SIGALRM:
      "Your code was still running after \(secondsAllowed) seconds. Look for a loop with no way "
        + "out, or a wait for something that never comes."
    case SIGSEGV, SIGBUS:
      "Your code crashed. Look for a function that calls itself without end."
    default:
      "Your code crashed. A \"Fatal error\" above says why. Look for a !, a try!, an index or an "
        + "unowned reference."
    }
  }
}
