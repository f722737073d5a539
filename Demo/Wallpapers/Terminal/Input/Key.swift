/// A key that was pressed.
package enum Key: Hashable, Sendable, ExpressibleByExtendedGraphemeClusterLiteral {
  case character(Character)
  case up, down, left, right, home, end, pageUp, pageDown
  case enter, escape, tab, backTab, backspace, delete, f2

  package init(extendedGraphemeClusterLiteral character: Character) {
    self = .character(character)
  }

  /// What is printed on the key.
  package var name: String {
    if case .character(let character) = self { return character == " " ? "Space" : "\(character)" }
    let names: [Key: String] = [
      .escape: "Esc", .backTab: "Shift-Tab", .pageUp: "Page Up", .pageDown: "Page Down",
    ]
    return names[self] ?? "\(self)".prefix(1).uppercased() + "\(self)".dropFirst()
  }
}
