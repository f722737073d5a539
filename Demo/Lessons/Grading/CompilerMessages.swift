import Foundation

/// What the compiler printed, cut down to what a student can act on.
struct CompilerMessages {
  private static let limit: Int = 3

  private let text: String
  private let path: String
  /// Each error or warning, with its line of code and its notes.
  private var messages: [[Substring]] = []

  init(_ text: String, about file: URL) {
    self.text = text
    path = file.path
    for line in text.split(separator: "\n") {
      if line.contains(/:\d+:\d+: (error|warning):/) {
        messages.append([line])
      } else if let last = messages.indices.last, messages[last].count < 3 {
        messages[last].append(line)
      }
    }
  }

  /// Errors in the check are echoes if the exercise has its own. Alone, they tell of a lost name.
  var errors: String {
    let all = messages.filter { $0[0].contains(": error: ") }
    let own = all.filter { $0[0].hasPrefix(path) }
    return all.isEmpty ? String(text.suffix(2000)) : listing(own.isEmpty ? all : own)
  }

  var warnings: String { listing(messages.filter { $0[0].hasPrefix(path) }) }

  private func listing(_ messages: [[Substring]]) -> String {
    let more = messages.count - Self.limit
    let lines = messages.prefix(Self.limit).joined() + (more > 0 ? ["(and \(more) more)"] : [])
    return Checkout.shorteningPaths(in: lines.joined(separator: "\n"))
  }
}
