import TerminalKit

/// The store's sheet, which states the terms and takes a yes or a no.
@MainActor
final class PaymentSheetPage: Page {
  let title: String = "Confirm purchase"
  let summary: [String]
  let focus: String = "Press y to pay, or n to cancel."
  let isOverlay: Bool = true
  /// Enter does not pay, because one press too many on the paywall would then cost money.
  let hints: [Hint] = [("y", "pay"), ("n", "cancel"), ("d", "trace")]

  private let prompt: PaymentPrompt
  private let answer: (Bool) -> Void
  private var firstLine: Int = 0

  init(prompt: PaymentPrompt, answer: @escaping (Bool) -> Void) {
    let terms = [prompt.warning, prompt.terms, prompt.today].compactMap { $0 }
    summary = [prompt.name, terms.joined(separator: " "), Shop.disclaimer]
    self.prompt = prompt
    self.answer = answer
  }

  func handle(_ key: Key) -> Bool {
    switch key.asArrow {
    case "y", "Y": answer(true)
    case "n", "N", "q", .escape: answer(false)
    case .up: firstLine -= 1
    case .down: firstLine += 1
    case "d", "[", "]": return false
    default: break
    }
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let width = min(60, canvas.size.width)
    // What costs money comes first, so that no window is too short to show it.
    let paragraphs = [
      ("\(prompt.name). \(prompt.today)", theme.strong), (prompt.warning ?? "", theme.heading),
      (prompt.terms, theme.text), (Shop.disclaimer, theme.muted),
    ]
    var lines = paragraphs.filter { !$0.0.isEmpty }.flatMap { text, style in
      ([""] + text.wrapped(to: width - 4)).map { (text: $0, style: style) }
    }
    if lines.count + 5 > canvas.size.height { lines.removeAll { $0.text.isEmpty } }
    let frame = canvas.bounds.centered(width: width, height: lines.count + 5)
    let inside = canvas.dialog(title, in: frame, theme: theme)
    firstLine = max(min(firstLine, lines.count - inside.height), 0)
    if firstLine + inside.height < lines.count {
      let border = frame.row(frame.height - 1).inset(x: 2)
      canvas.write(" Down for more ", in: border, style: theme.heading, aligned: .right)
    }
    for (row, line) in lines.dropFirst(firstLine).prefix(inside.height).enumerated() {
      canvas.write(line.text, in: inside.row(row), style: line.style)
    }
    // In a short window the terms need the room, and the footer's hints serve as buttons.
    guard lines.count < inside.height else { return [] }
    let y = inside.y + min(lines.count + 1, inside.height - 1)
    let pay = Rect(x: inside.x, y: y, width: 14, height: 1)
    let cancel = Rect(x: pay.maxX + 2, y: y, width: 14, height: 1)
    canvas.write("Pay (y)", in: pay, style: theme.heading, aligned: .center)
    canvas.write("Cancel (n)", in: cancel, style: theme.heading, aligned: .center)
    return [Target(area: pay) { self.answer(true) }, Target(area: cancel) { self.answer(false) }]
  }
}
