import Foundation

/// One run of a command: its parsed arguments and where to print.
package struct Invocation: Sendable {
  let toolName: String
  let arguments: Arguments
  /// Standard output, for results.
  package let output: Output
  /// Standard error, for everything else.
  package let errors: Output

  /// A required operand, by its declared name.
  package func operand(_ name: String) -> String {
    guard let word = operands(name).first else { preconditionFailure("\(name) is not required") }
    return word
  }

  /// The words given for an optional or repeated operand.
  package func operands(_ name: String) -> [String] { arguments.operands[name] ?? [] }

  /// Whether a flag or option was given. Names are written without dashes.
  package func has(_ name: String) -> Bool { count(name) > 0 }

  /// How many times a flag or option was given.
  package func count(_ name: String) -> Int { values(name).count }

  /// The value of an option, if it was given.
  package func value(_ name: String) -> String? { values(name).last }

  /// Every value of a repeatable option, in order.
  package func values(_ name: String) -> [String] { arguments.options[name] ?? [] }

  /// An option's value converted by `parse`. `expecting` completes "--name takes …".
  package func value<Value>(
    _ name: String, expecting: String, _ parse: (String) -> Value?
  ) throws(UsageError) -> Value? {
    guard let text = value(name) else { return nil }
    guard let value = parse(text) else {
      throw UsageError("--\(name) takes \(expecting), not \(text.quoted)")
    }
    return value
  }

  /// An option's value as a whole number within `range`.
  package func integer(_ name: String, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
    try value(name, expecting: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
      Int($0).flatMap { range.contains($0) ? $0 : nil }
    }
  }

  /// Prints `tool: message` on standard error and carries on.
  package func warn(_ message: String) {
    output.flush()
    errors.line("\(toolName): \(message.terminalSafeLines)")
  }
}
