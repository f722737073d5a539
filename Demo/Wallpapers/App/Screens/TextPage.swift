import TerminalKit

/// Lines of text that scroll both ways.
@MainActor
final class TextPage: Page {
  static let keys: [String] = [
    "Arrows or h j k l   Move. Page Up, Page Down, Home and End go further.",
    "Enter, Esc          Open, and go back.",
    "/                   Search as you type.",
    "f                   Add or remove a favourite.",
    "r, R                Turn the rotor: free, new, favourites or a collection.",
    "Tab, Shift-Tab      Jump to the rotor's next or previous wallpaper.",
    "F, S                List your favourites, or your saved files.",
    "u                   Upgrade: plans, the lifetime unlock and credits.",
    "m                   Manage: cancel, restore, redeem a code, ask for a refund.",
    "t                   Test panel: move time, fail the card, turn on Ask to Buy.",
    "d or F2, [ ]        Open or close the live trace, and scroll it.",
    "c                   Change the colour theme.",
    "q, Ctrl-C           Quit.",
    "Mouse               Click a tile, a button or a hint. The wheel scrolls.",
    "",
    "On a tile, ♥ marks a favourite, ❖ has variants, and 🔒 is locked.",
  ]

  let title: String
  let summary: [String]
  let focus: String = ""
  let isOverlay: Bool = false
  let hints: [Hint] = [("Arrows", "scroll"), ("Esc", "back")]

  private var offset: (x: Int, y: Int) = (0, 0)

  init(title: String, lines: [String]) {
    self.title = title
    summary = lines
  }

  func handle(_ key: Key) -> Bool {
    let steps: [Key: (x: Int, y: Int)] = [
      .up: (0, -1), .down: (0, 1), .left: (-8, 0), .right: (8, 0), .pageUp: (0, -15),
      .pageDown: (0, 15), .home: (-offset.x, -offset.y), .end: (0, summary.count),
    ]
    guard let step = steps[key.asArrow] else { return false }
    offset = (offset.x + step.x, offset.y + step.y)
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let area = canvas.bounds.inset(x: 1, y: 1)
    offset.x = max(min(offset.x, (summary.map(\.count).max() ?? 0) - area.width), 0)
    offset.y = max(min(offset.y, summary.count - area.height), 0)
    for (row, line) in summary.dropFirst(offset.y).prefix(area.height).enumerated() {
      canvas.write(String(line.dropFirst(offset.x)), in: area.row(row), style: theme.text)
    }
    return []
  }
}
