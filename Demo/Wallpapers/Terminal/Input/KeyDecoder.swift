/// Turns a terminal's bytes into keys, however the bytes are split between reads.
package struct KeyDecoder {
  private var pending: [UInt8] = []

  private static let escape: UInt8 = 0x1B
  private static let longestSequence: Int = 32
  private static let controls: [UInt8: Key] = [
    0x08: .backspace, 0x09: .tab, 0x0A: .enter, 0x0D: .enter, 0x7F: .backspace,
  ]
  private static let sequences: [String: Key] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
    "1~": .home, "7~": .home, "4~": .end, "8~": .end, "3~": .delete, "5~": .pageUp, "6~": .pageDown,
  ]

  package init() {}

  /// Whether the last bytes began a key that is not complete yet.
  package var isWaiting: Bool { !pending.isEmpty }

  package mutating func decode(_ bytes: some Sequence<UInt8>) -> [Key] {
    bytes.flatMap { take($0) }
  }

  /// Ends the wait. Only a pause tells the Escape key from the start of an arrow key.
  package mutating func pause() -> [Key] {
    defer { pending = [] }
    return pending == [Self.escape] ? [.escape] : []
  }

  private mutating func take(_ byte: UInt8) -> [Key] {
    if pending == [Self.escape], !"[O".utf8.contains(byte) { return pause() + take(byte) }
    if let first = pending.first, first != Self.escape, !UTF8.isContinuation(byte) { pending = [] }
    pending.append(byte)
    guard isComplete else { return [] }
    defer { pending = [] }
    return key.map { [$0] } ?? []
  }

  private var isComplete: Bool {
    guard pending[0] == Self.escape else {
      return pending.count >= (~pending[0]).leadingZeroBitCount
    }
    let hasFinalByte = pending.count > 2 && pending[pending.count - 1] >= 0x40
    return hasFinalByte || pending.count > Self.longestSequence
  }

  private var key: Key? {
    if pending[0] == Self.escape {
      return Self.sequences[String(decoding: pending.dropFirst(2), as: UTF8.self)]
    }
    if pending[0] < 0x20 || pending[0] == 0x7F { return Self.controls[pending[0]] }
    return String(validating: pending, as: UTF8.self)?.first.map(Key.character)
  }
}
