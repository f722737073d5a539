/// A key that was pressed.
package enum Key: Hashable, Sendable, ExpressibleByExtendedGraphemeClusterLiteral {
  case character(Character)
  case up, down, left, right, home, end, pageUp, pageDown
  case enter, escape, tab, backTab, backspace, delete

  package init(extendedGraphemeClusterLiteral character: Character) {
    self = .character(character)
  }
}
