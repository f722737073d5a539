import TerminalKit

/// Asks for one line of text.
@MainActor
final class PromptPage: Page {
  let title: String
  let summary: [String] = []
  let isOverlay: Bool = true
  let hints: [Hint] = [("Enter", "done"), ("Esc", "cancel")]

  private let context: PageContext
  private let submit: (String) -> Void
  private var text: String = ""

  init(title: String, context: PageContext, submit: @escaping (String) -> Void) {
    self.title = title
    self.context = context
    self.submit = submit
  }

  var focus: String { text.isEmpty ? "Type, then press Enter." : text }

  func handle(_ key: Key) -> Bool {
    guard key == .enter else { return text.edit(with: key) }
    context.close()
    if !text.isEmpty { submit(text) }
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let frame = canvas.bounds.centered(width: 56, height: 3)
    let inside = canvas.dialog(title, in: frame, theme: theme)
    canvas.write(text.suffix(inside.width - 1) + "▏", in: inside, style: theme.strong)
    return context.closeTargets(around: frame, in: canvas)
  }
}

extension String {
  /// Types or rubs out a character, up to a length of 200. Returns false for any other key.
  mutating func edit(with key: Key) -> Bool {
    switch key {
    case .character(let character): if count < 200 { append(character) }
    case .backspace: _ = popLast()
    default: return false
    }
    return true
  }
}

extension Canvas {
  /// Draws a box with a title, and returns the room inside it.
  mutating func dialog(_ title: String, in frame: Rect, theme: Theme) -> Rect {
    box(frame, style: theme.muted)
    write(" \(title) ", in: frame.inset(x: 1), style: theme.heading)
    return frame.inset(x: 2, y: 1)
  }
}
