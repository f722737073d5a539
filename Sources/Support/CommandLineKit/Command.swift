/// One thing a tool can do.
///
///     Command(
///       name: "greet", summary: "Say hello.",
///       operands: [.required("NAME", "Whom to greet")], options: [.flag("loud", "Shout")]
///     ) { call in
///       call.output.line("Hello, \(call.operand("NAME").terminalSafe)\(call.has("loud") ? "!" : ".")")
///       return .done
///     }
package struct Command: Sendable {
  /// The work. What it throws is printed as `tool: description`, with exit status 2.
  package typealias Body = @Sendable (Invocation) async throws -> ExitStatus

  package var name: String
  package var summary: String
  package var operands: [Operand]
  package var options: [Option]
  /// Whole command lines, shown in the help.
  package var examples: [String]
  /// More help, shown as written below the options.
  package var details: String
  package var body: Body

  package init(
    name: String, summary: String, operands: [Operand] = [], options: [Option] = [],
    examples: [String] = [], details: String = "", body: @escaping Body
  ) {
    self.name = name
    self.summary = summary
    self.operands = operands
    self.options = options
    self.examples = examples
    self.details = details
    self.body = body
  }
}

/// How a command ended.
package enum ExitStatus: Int32, Sendable {
  case done = 0
  /// The command worked and the answer is no: invalid, locked, not as expected.
  case no = 1
  /// Bad usage or unreadable input.
  case badInput = 2
}
