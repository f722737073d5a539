import TerminalKit
import TextKit

/// Lays out the steps of a trace: each message's name, and under it an arrow for each receiver.
///
/// A purchase has too many parties for their lifelines to fit a pane, so each arrow names its two.
struct TraceDrawing {
  typealias Span = (text: String, style: Style)

  private(set) var rows: [[Span]] = []
  private let width: Int
  private let theme: Theme

  init(_ steps: [TraceStep], width: Int, theme: Theme) {
    self.width = width
    self.theme = theme
    var inputs: [String] = []
    for (index, step) in steps.enumerated() {
      guard step.kind != .input else {
        inputs.append(step.label)
        continue
      }
      drawInputs(inputs)
      inputs = []
      if step.startsMessage { drawHeading(of: step) }
      let isBranch = !step.startsMessage && steps[index - 1].entry.shape == .call
      if step.entry.kind != .changed { drawArrow(of: step, isBranch: isBranch) }
    }
    drawInputs(inputs)
  }

  static func legend(theme: Theme) -> [Span] {
    [(TraceStep.Kind.event, "event"), (.call, "delegate"), (.value, "value")].map { kind, name in
      (" \(kind.shaft)▶ \(name) ", Style(kind.color(in: theme), on: theme.background))
    }
  }

  private var indent: Int { width < 44 ? 1 : 4 }

  /// Keys that led to no message share a row with the one that did.
  private mutating func drawInputs(_ names: [String]) {
    guard let last = names.last else { return }
    let earlier = String(names.dropLast().suffix(width).joined(separator: " ").suffix(width / 2))
    let keys: [Span] = [
      (earlier.isEmpty ? "" : earlier + " ", theme.muted), (" \(last) ", theme.focused),
    ]
    let rest = width - keys.reduce(1) { $0 + $1.text.displayWidth }
    rows.append(keys + [(" " + String(repeating: "┄", count: max(rest, 0)), theme.muted)])
  }

  private mutating func drawHeading(of step: TraceStep) {
    let number = "\(step.entry.number) "
    let margin = String(repeating: " ", count: max(indent - number.count, 0)) + number
    let style = Style(step.kind.color(in: theme), on: theme.background, bold: true)
    let lines = step.label.terminalSafe.wrapped(to: width - margin.count).prefix(2)
    for (index, line) in lines.enumerated() {
      let lead = index == 0 ? margin : String(repeating: " ", count: margin.count)
      rows.append([(lead, theme.muted), (line, style)])
    }
    guard let cause = step.cause.map({ " caused by \($0)" }) else { return }
    if margin.count + (lines.last?.displayWidth ?? 0) + cause.count > width {
      rows.append([(String(repeating: " ", count: margin.count - 1), theme.muted)])
    }
    rows[rows.count - 1].append((cause, theme.muted))
  }

  private mutating func drawArrow(of step: TraceStep, isBranch: Bool) {
    let entry = step.entry
    let isNote = entry.shape == .note || entry.shape == .lost
    let start = isNote ? entry.receiver ?? entry.sender : entry.sender
    let name = isBranch && entry.shape == .call ? "and" : start
    let left = String(repeating: " ", count: indent) + name + " "
    let end = (isNote ? entry.remark : entry.receiver) ?? ""
    // The receivers line up, except where a long name or remark needs the room.
    let length = max(min(width - max(end.displayWidth, 16), 30) - left.displayWidth - 2, 1)
    func shaft(_ character: Character, _ count: Int = length) -> String {
      String(repeating: character, count: max(count, 1))
    }
    let answer = " \(entry.answer ?? "") "
    let arrow =
      switch entry.shape {
      case .call: shaft(step.kind.shaft) + "▶ "
      case .reply: "◀" + answer + shaft("╌", length - answer.displayWidth) + " "
      case .note, .lost: shaft("╌") + (entry.tone == nil ? "○ " : "× ")
      }
    rows.append([
      (left, name == start ? theme.text : theme.muted),
      (arrow, isNote ? theme.muted : Style(step.kind.color(in: theme), on: theme.background)),
      (end, entry.tone == .error ? theme.heading : isNote ? theme.muted : theme.text),
    ])
  }
}

extension TraceStep.Kind {
  /// Tells the kinds apart where there is no colour.
  fileprivate var shaft: Character { self == .event ? "━" : self == .value ? "═" : "─" }

  fileprivate func color(in theme: Theme) -> Color {
    self == .event
      ? theme.traceInks.event : self == .value ? theme.traceInks.value : theme.traceInks.call
  }
}
