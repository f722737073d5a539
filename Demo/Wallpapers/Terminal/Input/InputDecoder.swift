/// Turns a terminal's bytes into keys, clicks and answers, however they are split between reads.
package struct InputDecoder {
  private var pending: [UInt8] = []
  private var answers: TerminalAnswers = TerminalAnswers()

  private static let escape: UInt8 = 0x1B
  private static let longestSequence: Int = 256
  private static let controls: [UInt8: Key] = [
    0x08: .backspace, 0x09: .tab, 0x0A: .enter, 0x0D: .enter, 0x7F: .backspace,
  ]
  private static let sequences: [String: Key] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
    "1~": .home, "7~": .home, "4~": .end, "8~": .end, "3~": .delete, "5~": .pageUp, "6~": .pageDown,
    "Q": .f2, "12~": .f2,
  ]

  package init() {}

  /// Whether the last bytes may be the Escape key, or the start of a longer sequence.
  package var isWaiting: Bool { pending.first == Self.escape && pending.count <= 2 }

  package mutating func decode(_ bytes: some Sequence<UInt8>) -> [Terminal.Input] {
    bytes.flatMap { take($0) }
  }

  /// Ends the wait. Only a pause tells the Escape key from the start of an arrow key.
  package mutating func pause() -> [Terminal.Input] {
    defer { pending = [] }
    if pending.elementsEqual("\u{1B}_".utf8) { return [.key(.escape), .key("_")] }
    return pending == [Self.escape] ? [.key(.escape)] : []
  }

  private mutating func take(_ byte: UInt8) -> [Terminal.Input] {
    if pending == [Self.escape], !"[O_".utf8.contains(byte) { return pause() + take(byte) }
    if pending.elementsEqual("\u{1B}_".utf8), byte != UInt8(ascii: "G") {
      return pause() + take(byte)
    }
    if let first = pending.first, first != Self.escape, !UTF8.isContinuation(byte) { pending = [] }
    pending.append(byte)
    guard isComplete else { return [] }
    defer { pending = [] }
    let input = pending[0] == Self.escape ? readSequence() : key.map(Terminal.Input.key)
    return input.map { [$0] } ?? []
  }

  /// A terminal that lacks the newer form of mouse report sends three raw bytes, which are no keys.
  private var isOldMouseReport: Bool { pending.starts(with: "\u{1B}[M".utf8) }

  private var isComplete: Bool {
    guard pending[0] == Self.escape else {
      return pending.count >= (~pending[0]).leadingZeroBitCount
    }
    guard pending.count > 2 else { return false }
    if pending.count > Self.longestSequence { return true }
    if isOldMouseReport { return pending.count == 6 }
    if pending[1] == UInt8(ascii: "_") { return pending.suffix(2).elementsEqual("\u{1B}\\".utf8) }
    return pending[pending.count - 1] >= 0x40
  }

  private var key: Key? {
    if pending[0] < 0x20 || pending[0] == 0x7F { return Self.controls[pending[0]] }
    return String(validating: pending, as: UTF8.self)?.first.map(Key.character)
  }

  private mutating func readSequence() -> Terminal.Input? {
    if isOldMouseReport { return Self.mouse(pending.suffix(3).map { Int($0) - 32 }) }
    let text = String(decoding: pending.dropFirst(), as: UTF8.self)
    if text.hasPrefix("[<"), text.hasSuffix("M") {
      return Self.mouse(text.dropFirst(2).dropLast().split(separator: ";").compactMap { Int($0) })
    }
    if answers.take(text) { return .answered(answers) }
    return Self.sequences[String(text.dropFirst())].map(Terminal.Input.key)
  }

  /// A report is a button, a column and a row. Only the left button and the wheel mean anything.
  private static func mouse(_ report: [Int]) -> Terminal.Input? {
    guard report.count == 3, report[1] > 0, report[2] > 0 else { return nil }
    let point = Point(x: report[1] - 1, y: report[2] - 1)
    return [0: .click(point), 64: .wheel(point, step: -1), 65: .wheel(point, step: 1)][report[0]]
  }
}
