/// A student's diagram and the solution's: side by side if they fit, and else one above the other.
struct TraceComparison {
  static let gutter: Int = 3
  /// A loop gone wrong can make a long diagram, whose start tells enough.
  private static let rowLimit: Int = 44

  private let left: [String]
  private let right: [String]

  init(yours: String, expected: String) {
    left = Self.rows(of: yours, under: "YOURS")
    right = Self.rows(of: expected, under: "EXPECTED")
  }

  func lines(within columns: Int) -> [String] {
    let (leftWidth, rightWidth) = (Self.width(of: left), Self.width(of: right))
    let start = min(max(leftWidth + Self.gutter, columns / 2), columns - rightWidth)
    guard start > leftWidth + 1 else { return left + [""] + right }
    return (0..<max(left.count, right.count)).map { row in
      let text = row < left.count ? left[row] : ""
      guard row < right.count else { return text }
      return text + String(repeating: " ", count: start - text.count) + right[row]
    }
  }

  private static func rows(of diagram: String, under title: String) -> [String] {
    guard !diagram.isEmpty else { return [title, "(nothing was posted or called)"] }
    let rows = diagram.split(separator: "\n", omittingEmptySubsequences: false)
    let more = rows.count > rowLimit ? ["(and \(rows.count - rowLimit) more rows)"] : []
    return [title] + rows.prefix(rowLimit).map(String.init) + more
  }

  private static func width(of rows: [String]) -> Int { rows.map(\.count).max() ?? 0 }
}
