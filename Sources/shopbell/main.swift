import CommandLineKit

let commands: [Command] = [
  .catalog,
  .run,
  .serve,
  .check,
  .verify,
]

await Tool(
  name: "shopbell",
  summary: "Test in-app purchases with no Mac, no account and no network.",
  examples: commands.compactMap(\.examples.first),
  commands: commands
).main()
