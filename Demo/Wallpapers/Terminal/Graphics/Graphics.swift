/// How a terminal takes real pictures.
package struct Graphics: Hashable, Sendable {
  package enum Method: Hashable, Sendable {
    case kitty
    case sixel(colors: Int)
  }

  package let method: Method
  /// The pixels of one cell.
  package let cellSize: Size
}

/// How the user wants pictures drawn.
package enum PictureMode: String, CaseIterable, Sendable {
  case auto, kitty, sixel, cells
}

/// What a terminal says that it can do. Its name would not tell: that passes through ssh and tmux.
package struct TerminalAnswers: Equatable, Sendable {
  /// Would it take a picture of one pixel from kitty's protocol? How many sixel colours has it, and
  /// how large is a cell? Every terminal answers the last question, which so marks the end.
  package static let questions: String =
    "\u{1B}_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\u{1B}\\\u{1B}[?1;1;0S\u{1B}[16t\u{1B}[c"

  private static let usualCell: Size = Size(width: 10, height: 20)

  private var hasKitty: Bool = false
  private var hasSixel: Bool = false
  private var colors: Int = 256
  private var cellSize: Size?

  package init() {}

  /// How to draw pictures, or nil for block characters. `reportedCell` is the window's own figure.
  package func graphics(for mode: PictureMode, reportedCell: Size?) -> Graphics? {
    let cell = [cellSize, reportedCell].compactMap { $0 }
      .first { (2...64).contains($0.width) && (2...128).contains($0.height) }
    // kitty scales a picture to its cells. A sixel picture of the wrong size would spill over.
    let isKitty = mode == .kitty || mode == .auto && hasKitty
    let isSixel = mode == .sixel || mode == .auto && hasSixel && cell != nil
    guard isKitty || isSixel else { return nil }
    return Graphics(
      method: isKitty ? .kitty : .sixel(colors: colors), cellSize: cell ?? Self.usualCell)
  }

  /// Notes an escape sequence, less its escape, and returns whether it was the last answer.
  mutating func take(_ reply: String) -> Bool {
    let numbers = reply.split { !$0.isNumber }.compactMap { Int($0) }
    if reply.hasPrefix("_Gi=31;OK") {
      hasKitty = true
    } else if reply.hasPrefix("[?1;0;"), reply.hasSuffix("S"), numbers.count == 3 {
      colors = min(max(numbers[2], 2), 256)
    } else if reply.hasPrefix("[6;"), reply.hasSuffix("t"), numbers.count == 3 {
      cellSize = Size(width: numbers[2], height: numbers[1])
    } else if reply.hasPrefix("[?"), reply.hasSuffix("c") {
      hasSixel = numbers.dropFirst().contains(4)
      return true
    }
    return false
  }
}
