import TerminalKit

/// The store's sheet, which states the terms and takes a yes or a no.
@MainActor
final class PaymentSheetPage: Page {
  let title: String = "Confirm purchase"
  let summary: [String]
  let focus: String = "Press y to pay, or n to cancel."
  let isOverlay: Bool = true
  /// Enter does not pay, because one press too many on the paywall would then cost money.
  let hints: [Hint] = [("y", "pay"), ("n", "cancel")]

  private let answer: (Bool) -> Void

  init(prompt: PaymentPrompt, answer: @escaping (Bool) -> Void) {
    let terms = [prompt.warning, prompt.terms, prompt.today].compactMap { $0 }
    summary = [prompt.name, terms.joined(separator: " "), Shop.disclaimer]
    self.answer = answer
  }

  func handle(_ key: Key) -> Bool {
    switch key {
    case "y", "Y": answer(true)
    case "n", "N", "q", .escape: answer(false)
    default: break
    }
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    let width = min(60, canvas.size.width)
    let paragraphs = zip(summary + [focus], [theme.strong, theme.text, theme.muted, theme.heading])
    var lines = paragraphs.flatMap { text, style in
      ([""] + text.wrapped(to: width - 4)).map { (text: $0, style: style) }
    }
    if lines.count + 3 > canvas.size.height { lines.removeAll { $0.text.isEmpty } }
    let frame = canvas.bounds.centered(width: width, height: lines.count + 3)
    let inside = canvas.dialog(title, in: frame, theme: theme)
    for (row, line) in lines.prefix(inside.height).enumerated() {
      canvas.write(line.text, in: inside.row(row), style: line.style)
    }
  }
}
