import CommandLineKit
import Foundation

// A number out of range is no slip of the finger, so it gets the range and not a suggestion.
if let word = CommandLine.arguments.dropFirst().first, Int(word) != nil {
  do {
    _ = try Lesson.numbered(word)
  } catch {
    Output.standardError.line("lessons: \(error)")
    exit(ExitStatus.badInput.rawValue)
  }
}

await Tool(
  name: "lessons",
  summary: "Learn observers, delegates and transaction queues from code that runs.",
  examples: ["lessons 1", "lessons watch", "lessons check 1", "lessons all --step"],
  commands: course.map(Command.init(showing:)) + [
    .all, .watch, .check, .hint, .solution, .reset, .export, .list,
  ],
  defaultCommand: "list"
).main()
