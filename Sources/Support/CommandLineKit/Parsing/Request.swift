/// What a command line asks of a tool.
enum Request {
  case nothing
  case version
  case help(Command?)
  case run(Command, words: [String])

  init(_ arguments: [String], for tool: Tool) throws(UsageError) {
    var words = arguments
    let name = tool.indexOfCommand(in: words).map { words.remove(at: $0) }
    let options = words.prefix { $0 != "--" }

    if name == "help" {
      let topic = tool.indexOfCommand(in: words).map { words[$0] }
      self = .help(try tool.command(named: topic == "help" ? nil : topic))
    } else if options.contains("--help") || options.contains("-h") {
      self = .help(try tool.command(named: name))
    } else if name == nil, options.contains("--version") {
      self = .version
    } else if let command = try tool.command(named: name ?? tool.defaultCommand) {
      self = .run(command, words: words)
    } else {
      // A mistyped option deserves a better answer than the whole help.
      _ = try Arguments(words, [], tool.commonOptions + [.version])
      self = .nothing
    }
  }
}

extension Tool {
  /// The position of the first word that is neither an option nor an option's value.
  fileprivate func indexOfCommand(in words: [String]) -> Int? {
    let options = commonOptions + commands.flatMap(\.options)
    var index = 0
    while index < words.count, words[index] != "--" {
      guard words[index].isOption else { return index }
      let takesValue = options.contains { $0.spelling == words[index] && $0.placeholder != nil }
      index += takesValue ? 2 : 1
    }
    return nil
  }

  fileprivate func command(named name: String?) throws(UsageError) -> Command? {
    guard let name else { return nil }
    guard let command = commands.first(where: { $0.name == name }) else {
      throw UsageError(unknown: "command", name, known: commands.map(\.name) + ["help"])
    }
    return command
  }
}
