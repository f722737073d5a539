import TerminalKit

/// What each key does.
@MainActor
final class HelpPage: Page {
  private static let entries: [(keys: String, meaning: String)] = [
    ("Arrows, h j k l", "Move. Page Up, Page Down, Home and End go further."),
    ("Enter, Esc", "Open, and go back."),
    ("/", "Search as you type."),
    ("f", "Add or remove a favourite."),
    ("Tab, Shift-Tab", "Jump to the next or previous wallpaper of one kind."),
    ("r, R", "Turn the rotor, which picks that kind: free, new, favourites or a collection."),
    ("F, S", "List your favourites, or your saved files."),
    ("u", "Upgrade: plans, the lifetime unlock and credits."),
    ("m", "Manage: cancel, restore, redeem a code, ask for a refund."),
    ("t", "Test panel: move time, fail the card, turn on Ask to Buy."),
    ("d or F2, [ ]", "Open or close the live trace, and scroll it."),
    ("c", "Change the colour theme."),
    ("q, Ctrl-C", "Quit."),
    ("Mouse", "Click a tile, a button or a hint. The wheel scrolls."),
    ("On a tile", "♥ marks a favourite, ❖ has variants, and PRO is locked."),
  ]
  private static let keysWidth: Int = 17

  let title: String = "Keys"
  let summary: [String] = entries.map { "\($0.keys): \($0.meaning)" }
  let focus: String = ""
  let isOverlay: Bool = false
  let hints: [Hint] = [("Up/Down", "scroll"), ("Esc", "back")]

  private var firstRow: Int = 0

  func handle(_ key: Key) -> Bool {
    // Drawing stops it at either end.
    let steps: [Key: Int] = [
      .up: -1, .down: 1, .pageUp: -15, .pageDown: 15, .home: -1000, .end: 1000,
    ]
    guard let step = steps[key.asArrow] else { return false }
    firstRow += step
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let area = canvas.bounds.inset(x: 1, y: 1)
    let rows = Self.entries.flatMap { keys, meaning in
      meaning.wrapped(to: area.width - Self.keysWidth).enumerated().map { index, line in
        let label = index == 0 ? keys : ""
        return label + String(repeating: " ", count: Self.keysWidth - label.count) + line
      }
    }
    firstRow = max(min(firstRow, rows.count - area.height), 0)
    for (y, row) in rows.dropFirst(firstRow).prefix(area.height).enumerated() {
      canvas.write(row, in: area.row(y), style: theme.text)
    }
    return []
  }
}
