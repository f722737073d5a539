/// Rows of text in aligned columns. Cells are made safe for a terminal.
package struct Table: Sendable {
  /// A cell wider than this pushes the rest of its own row along, not every row.
  private static let widestColumn: Int = 80

  package var header: [String]
  package var rows: [[String]]
  /// The positions of the columns that hold numbers.
  package var rightAligned: Set<Int>

  package init(header: [String] = [], rows: [[String]] = [], rightAligned: Set<Int> = []) {
    self.header = header
    self.rows = rows
    self.rightAligned = rightAligned
  }

  /// The header, if there is one, and then a line for each row.
  package var lines: [String] {
    let cells = ((header.isEmpty ? [] : [header]) + rows).map { $0.map(\.terminalSafe) }
    var widths = [Int](repeating: 0, count: cells.map(\.count).max() ?? 0)
    for row in cells {
      for (column, width) in row.map(\.displayWidth).enumerated() where width <= Self.widestColumn {
        widths[column] = max(widths[column], width)
      }
    }
    return cells.map { line($0, widths: widths) }
  }

  private func line(_ row: [String], widths: [Int]) -> String {
    var line = row.enumerated().map { column, cell in
      let padding = String(repeating: " ", count: max(0, widths[column] - cell.displayWidth))
      return rightAligned.contains(column) ? padding + cell : cell + padding
    }.joined(separator: "  ")
    while line.last == " " { line.removeLast() }
    return line
  }
}

extension Output {
  /// Prints a table.
  package func table(_ table: Table) {
    for text in table.lines { line(text) }
  }
}
