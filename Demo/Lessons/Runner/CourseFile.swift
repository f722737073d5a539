import CommandLineKit
import Foundation

/// A source file of the course, in the checkout that this program was built from.
struct CourseFile: Sendable {
  typealias Line = (number: Int, text: String)

  static let folder: URL = URL(filePath: #filePath)
    .deletingLastPathComponent().deletingLastPathComponent()

  private let path: String

  init(_ path: String) { self.path = path }

  /// The path from the root of the repository.
  var name: String { "Demo/Lessons/\(path)" }
  var url: URL { Self.folder.appending(path: path) }

  /// It is read from the very file that was compiled, so there is no copy to go stale.
  func text() throws -> String {
    guard let text = try? String(contentsOf: url, encoding: .utf8) else {
      throw CommandError(
        "cannot read \(url.path). The lessons show their own source, so run them from a "
          + "checkout with 'swift run lessons'.")
    }
    return text
  }

  /// The body of a slide's function.
  func body() throws -> [Line] {
    let lines = try text().numberedLines
    let start = lines.firstIndex { $0.text.contains("Slide(") }.map { $0 + 1 } ?? 0
    return lines[start...].prefix { !$0.text.hasPrefix("}") }.map { $0 }
  }

  /// The number of the first line of the body that has these words.
  func line(with words: String) throws -> Int {
    guard let line = try body().first(where: { $0.text.contains(words) }) else {
      throw CommandError("\(name) no longer has \"\(words)\", to which its lesson points.")
    }
    return line.number
  }
}

extension String {
  var numberedLines: [CourseFile.Line] {
    split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated()
      .map { ($0 + 1, String($1)) }
  }
}
