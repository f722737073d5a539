import CommandLineKit

#if os(Linux)
  let commands: [Command] = [.checkApp, .catalog, .run, .serve, .trigger, .check, .verify]
#else
  let commands: [Command] = [.catalog, .run, .serve, .trigger, .check, .verify]
#endif

await Tool(
  name: "shopbell",
  summary: "Test in-app purchases with no Mac, no account and no network.",
  examples: commands.compactMap(\.examples.first),
  commands: commands
).main()
