import CommandLineKit

await Tool(
  name: "lessons",
  summary: "Learn observers, delegates and transaction queues from code that runs.",
  examples: ["lessons 1", "lessons check 1", "lessons all --step"],
  commands: course.map(Command.init(showing:)) + [.all, .check, .list],
  defaultCommand: "list"
).main()
