import Foundation
@_exported import TextKit

/// An executable made of commands: it picks one, parses its arguments, runs it and reports errors.
package struct Tool: Sendable {
  /// The version of every executable in the package.
  package static let version: String = "1.1.0"

  package var name: String
  package var summary: String
  /// Whole command lines, shown in the help.
  package var examples: [String]
  package var commands: [Command]
  /// The name of the command that runs when none is given.
  package var defaultCommand: String?
  /// Options that every command takes, before or after its name.
  package var commonOptions: [Option]

  package init(
    name: String, summary: String, examples: [String] = [], commands: [Command],
    defaultCommand: String? = nil, commonOptions: [Option] = []
  ) {
    self.name = name
    self.summary = summary
    self.examples = examples
    self.commands = commands
    self.defaultCommand = defaultCommand
    self.commonOptions = commonOptions
  }

  /// Runs the process's command line and exits.
  package func main() async -> Never {
    // A peer that hangs up must not kill a server. `Output` notices a closed pipe by itself.
    signal(SIGPIPE, SIG_IGN)
    exit(await run(Array(CommandLine.arguments.dropFirst())).rawValue)
  }

  /// Runs one command line, given without the executable's name.
  package func run(
    _ arguments: [String], output: Output = .standard, errors: Output = .standardError
  ) async -> ExitStatus {
    defer { output.flush() }
    var helpCommand = name
    do {
      switch try Request(arguments, for: self) {
      case .version:
        output.line("\(name) \(Self.version)")
      case .help(let command):
        output.line(command.map(help(for:)) ?? help)
      case .nothing:
        errors.line(help)
        return .badInput
      case .run(let command, let words):
        helpCommand += " \(command.name)"
        let parsed = try Arguments(words, command.operands, command.options + commonOptions)
        return try await command.body(
          Invocation(toolName: name, arguments: parsed, output: output, errors: errors))
      }
      return .done
    } catch {
      output.flush()
      errors.line("\(name): " + "\(error)".terminalSafeLines)
      if error is UsageError { errors.line("Run '\(helpCommand) --help' for usage.") }
      return .badInput
    }
  }
}

extension String {
  /// Like `terminalSafe`, but a message may run over several lines.
  var terminalSafeLines: String {
    replacingControls { $0 == "\n" ? "\n" : String($0).terminalSafe }
  }
}
