/// Draws a trace as a sequence diagram in plain text.
struct TextDiagram {
  /// The least and the most columns from one lifeline to the next.
  private static let spacing = 9...24

  private let participants: [String]
  private let width: Int
  private let gap: Int
  private var rows: [String] = []

  /// One diagram, or several in a row when there are more participants than fit side by side.
  static func sections(of entries: [EventTrace.Entry], width: Int) -> [String] {
    var sections: [(participants: [String], entries: [EventTrace.Entry])] = []
    for entry in entries where entry.isDrawn {
      if let last = sections.indices.last,
        case let joined = adding(entry.participants, to: sections[last].participants),
        joined.count <= width / spacing.lowerBound
      {
        sections[last].participants = joined
        sections[last].entries.append(entry)
      } else {
        sections.append((adding(entry.participants, to: []), [entry]))
      }
    }
    return sections.map { TextDiagram($0.entries, $0.participants, width: width).text }
  }

  private static func adding(_ names: [String], to known: [String]) -> [String] {
    names.reduce(known) { $0.contains($1) ? $0 : $0 + [$1] }
  }

  private init(_ entries: [EventTrace.Entry], _ participants: [String], width: Int) {
    self.participants = participants
    self.width = width
    gap = min(Self.spacing.upperBound, width / participants.count)
    drawHeader()
    var previous: Int?
    for entry in entries {
      draw(entry, isIntroduced: entry.number == previous)
      previous = entry.number
    }
  }

  private var text: String { rows.joined(separator: "\n") }

  private func column(of participant: String) -> Int {
    gap * (participants.firstIndex(of: participant) ?? 0)
  }

  private var lifelines: TextRow {
    var row = TextRow()
    for participant in participants { row.write("|", at: column(of: participant)) }
    return row
  }

  /// Names that would run into each other go on separate rows, like steps.
  private mutating func drawHeader() {
    let names = participants.map { String($0.printable.prefix(width)) }
    let fitOneRow = names.allSatisfy { $0.count < gap }
    var row = TextRow()
    for (index, name) in names.enumerated() {
      let start = min(index * gap, width - name.count)
      if !fitOneRow, index > 0, row.count >= start {
        rows.append(row.text)
        row = TextRow()
        for earlier in 0..<index { row.write("|", at: earlier * gap) }
      }
      row.write(name, at: start)
    }
    rows += [row.text, lifelines.text]
  }

  private mutating func draw(_ entry: EventTrace.Entry, isIntroduced: Bool) {
    let sender = column(of: entry.sender)
    let receiver = entry.receiver.map(column(of:))
    let left = min(sender, receiver ?? sender)
    if entry.shape == .reply {
      write((isIntroduced ? "" : "\(entry.number). ") + (entry.answer ?? ""), after: left)
      return drawArrow(from: receiver ?? sender, to: sender, shaft: ".")
    }
    if !isIntroduced { write(entry.title, after: entry.shape == .note ? receiver ?? sender : left) }
    if let receiver, entry.shape != .note {
      drawArrow(from: sender, to: receiver, shaft: "-", isLost: entry.shape == .lost)
    }
    if let remark = entry.remark { write("(\(remark))", after: receiver ?? sender) }
  }

  private mutating func drawArrow(
    from start: Int, to end: Int, shaft: Character, isLost: Bool = false
  ) {
    let line = String(repeating: shaft, count: max(2, abs(end - start) - 2))
    let head = isLost ? "x" : end > start ? ">" : "<"
    let arrow = end > start ? line + head : head + line + (start == end ? "'" : "")
    var row = lifelines
    row.write(arrow, at: min(start, end) + 1)
    rows.append(row.text)
  }

  /// Writes beside a lifeline, moving left and then wrapping to stay within the width.
  private mutating func write(_ text: String, after lifeline: Int) {
    for line in TextRow.wrap(text.printable, to: width - 2) {
      var row = lifelines
      row.write(" \(line) ", at: min(lifeline + 1, width - line.count - 1))
      rows.append(row.text)
    }
  }
}
