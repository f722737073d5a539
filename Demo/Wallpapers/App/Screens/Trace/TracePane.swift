import ShopbellEvents
import TerminalKit
import TextKit

/// The live trace. It records from launch, so it can be opened after the fact.
@MainActor
final class TracePane {
  private static let mostEntries: Int = 1000

  var isOpen: Bool = false

  private let trace: EventTrace
  /// How many of the newest rows are scrolled out of view.
  private var rowsBack: Int = 0
  private var spokenCount: Int = 0

  init(center: EventCenter) {
    trace = center.trace ?? EventTrace(limit: Self.mostEntries)
    center.trace = trace
  }

  func scroll(by rows: Int) { rowsBack = max(rowsBack - rows, 0) }

  func scrollToEnd() { rowsBack = 0 }

  /// While the pane is open, all that has not been said yet.
  func takeSentences() -> [String] {
    guard isOpen else { return [] }
    let entries = trace.entries
    let count = trace.omittedCount + entries.count
    defer { spokenCount = count }
    let fresh = entries.suffix(min(max(count - spokenCount, 0), Self.mostEntries))
    // Each observer's line gives a new value, so the change needs none of its own.
    return TraceStep.steps(of: fresh).filter { $0.entry.kind != .changed }.map(\.sentence)
  }

  func draw(in frame: Rect, on canvas: inout Canvas, theme: Theme) {
    let inside = canvas.dialog("Live trace", in: frame, theme: theme)
    let steps = TraceStep.steps(of: trace.entries.suffix(Self.mostEntries))
    let rows = TraceDrawing(steps, width: inside.width, theme: theme).rows
    rowsBack = min(rowsBack, max(rows.count - inside.height, 0))
    for (y, row) in rows.dropLast(rowsBack).suffix(inside.height).enumerated() {
      canvas.write(row, in: inside.row(y))
    }
    let help = rowsBack > 0 ? " \(rowsBack) newer below " : " [ ] scroll, d closes "
    canvas.write(help, in: frame.inset(x: 2), style: theme.muted, aligned: .right)
    canvas.write(TraceDrawing.legend(theme: theme), in: frame.row(frame.height - 1).inset(x: 1))
  }
}

extension Canvas {
  fileprivate mutating func write(_ spans: [TraceDrawing.Span], in row: Rect) {
    var x = row.x
    for (text, style) in spans {
      write(text, in: Rect(x: x, y: row.y, width: row.maxX - x, height: 1), style: style)
      x += text.terminalSafe.displayWidth
    }
  }
}
