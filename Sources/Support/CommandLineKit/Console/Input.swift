import Foundation

/// The contents of a file named on the command line, where `-` is standard input.
package struct Input: Sendable {
  /// What to call the input in messages.
  package let name: String
  package let data: Data

  /// Reads the input, refusing more than `limit` bytes.
  package init(_ path: String, limit: Int) throws(CommandError) {
    let name = path == "-" ? "standard input" : path.terminalSafe
    do {
      data =
        path == "-"
        ? try Data(readingDescriptor: STDIN_FILENO, limit: limit)
        : try Data(readingFile: path, limit: limit)
    } catch {
      throw CommandError("\(name): \(error)")
    }
    self.name = name
  }

  /// The contents as text, in whichever Unicode encoding they were saved.
  package func text() throws(CommandError) -> String {
    guard let text = String(decodingTextFile: data) else {
      throw CommandError("\(name): is not Unicode text. Save it as UTF-8.")
    }
    return text
  }
}
