import CommandLineKit

var commands: [Command] = [
  CatalogCommand.command, RunCommand.command, ServeCommand.command, TriggerCommand.command,
  CheckCommand.command, VerifyCommand.command,
]
#if os(Linux)
  commands.insert(CheckAppCommand.command, at: 0)
#endif

await Tool(
  name: "shopbell",
  summary: "Test in-app purchases with no Mac, no account and no network.",
  examples: commands.compactMap(\.examples.first),
  commands: commands
).main()
