/// A failure that needs nothing but its message.
package struct CommandError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// A mistake in the command line. The tool follows the message with a pointer to its help.
package struct UsageError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }

  /// An unknown command, option or value, with the likeliest one that was meant.
  package init(unknown kind: String, _ word: String, known: [String]) {
    let hint = nearest(to: word, in: known).map { ". Did you mean \($0.quoted)?" }
    self.init("unknown \(kind) \(word.quoted)\(hint ?? "")")
  }
}
