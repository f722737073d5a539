extension Tool {
  var help: String {
    let command = defaultCommand == nil ? "COMMAND" : "[COMMAND]"
    let rows = commands.map {
      [$0.name, $0.summary + ($0.name == defaultCommand ? " (default)" : "")]
    }
    return page(
      summary,
      "Usage: \(name) \(command) [OPTIONS]",
      section("Commands", rows),
      section("Options", (commonOptions + [.help, .version]).map { [$0.label, $0.help] }),
      section("Examples", examples.map { [$0] }),
      "Run '\(name) help COMMAND' for more about a command.")
  }

  func help(for command: Command) -> String {
    let usage = [name, command.name] + command.operands.map(\.label) + ["[OPTIONS]"]
    return page(
      command.summary,
      "Usage: " + usage.joined(separator: " "),
      section("Arguments", command.operands.map { [$0.name, $0.help] }),
      section("Options", (command.options + commonOptions + [.help]).map { [$0.label, $0.help] }),
      command.details,
      section("Examples", command.examples.map { [$0] }))
  }

  private func page(_ paragraphs: String...) -> String {
    paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  private func section(_ title: String, _ rows: [[String]]) -> String {
    guard !rows.isEmpty else { return "" }
    return (["\(title):"] + Table(rows: rows).lines.map { "  " + $0 }).joined(separator: "\n")
  }
}
