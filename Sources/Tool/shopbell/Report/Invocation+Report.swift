import CommandLineKit
import Foundation

extension Invocation {
  func shard() throws -> (number: Int, count: Int) {
    try value("shard", expecting: "a part such as 2/4") { text in
      guard let match = text.wholeMatch(of: /(\d{1,4})\/(\d{1,4})/), let number = Int(match.1),
        let count = Int(match.2), number >= 1, number <= count
      else { return nil }
      return (number, count)
    } ?? (1, 1)
  }

  /// Prints a report in the forms that `--json` and `--junit` ask for.
  func print(_ report: CheckReport, suite: String) throws {
    if has("json") {
      try output.json(report)
    } else {
      for line in report.lines { output.line(line.terminalSafe) }
    }
    guard let path = value("junit") else { return }
    let file = URL(filePath: path)
    try FaultFolder(path: file.deletingLastPathComponent().path)
      .write(report.junit(suite: suite), to: file.lastPathComponent)
  }
}
