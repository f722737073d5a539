import CommandLineKit
import Foundation

/// A source file of the course, in the checkout that this program was built from.
struct CourseFile: Sendable {
  private static let folder: URL = URL(filePath: #filePath)
    .deletingLastPathComponent().deletingLastPathComponent()

  private let path: String

  init(_ path: String) { self.path = path }

  /// The path from the root of the repository.
  var name: String { "Demo/Lessons/\(path)" }

  /// The body of the file's function, with its line numbers. It is read from the very file that was
  /// compiled, so there is no copy to go stale.
  func listing() throws -> [String] {
    let url = Self.folder.appending(path: path)
    guard let text = try? String(contentsOf: url, encoding: .utf8) else {
      throw CommandError(
        "cannot read \(url.path). The lessons show their own source, so run them from a "
          + "checkout with 'swift run lessons'.")
    }
    let lines = Array(
      text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated())
    let start = lines.firstIndex { $0.element.contains("Slide(") }.map { $0 + 1 } ?? 0
    return lines[start...].prefix { !$0.element.hasPrefix("}") }.map { index, line in
      // The code's own indentation keeps it clear of the number.
      (index < 9 ? " " : "") + "\(index + 1)\(line)"
    }
  }
}
