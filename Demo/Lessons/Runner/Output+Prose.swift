import CommandLineKit

extension Output {
  /// What fits a projector, and a terminal that nobody has resized.
  static let columns: Int = 80

  /// Prints a title in a line across the page.
  func heading(_ title: String, rule: Character = "-") {
    let start = "\(rule)\(rule) \(title) "
    line(start + String(repeating: rule, count: max(0, Self.columns - start.count)))
  }

  /// Prints text wrapped to the page, with `label` in the margin of its first line.
  func paragraph(_ text: String, label: String = "") {
    var rows: [String] = []
    for word in text.split(separator: " ") {
      if let last = rows.last, label.count + last.count + 1 + word.count <= Self.columns {
        rows[rows.count - 1] += " \(word)"
      } else {
        rows.append(String(word))
      }
    }
    let margin = String(repeating: " ", count: label.count)
    line(label + rows.joined(separator: "\n" + margin))
  }
}
