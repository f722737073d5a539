import Foundation
import TestSupport

extension Data {
  /// A copy with a few random edits, of the sorts that upset parsers of lengths and of text.
  func mutated(using random: inout SplitMix64) -> Data {
    let telling: [UInt8] =
      [0, 0x04, 0x24, 0x30, 0x31, 0x7F, 0x80, 0x81, 0x84, 0xA0, 0xFF] + "\"{[\\. ".utf8
    var bytes = [UInt8](self)
    for _ in 0...(Int.random(in: 0..<6, using: &random) / 3) where !bytes.isEmpty {
      let at = Int.random(in: bytes.indices, using: &random)
      let span = at..<Swift.min(bytes.count, at + .random(in: 1...8, using: &random))
      switch Int.random(in: 0..<12, using: &random) {
      case 0..<3: bytes[at] ^= 1 << UInt8.random(in: 0..<8, using: &random)
      case 3..<6: bytes[at] = telling.randomElement(using: &random)!
      case 6..<8: bytes[at] = .random(in: 0...255, using: &random)
      case 8: bytes.insert(telling.randomElement(using: &random)!, at: at)
      case 9: bytes.removeSubrange(span)
      case 10: bytes.insert(contentsOf: bytes[span], at: at)
      default: bytes.removeSubrange(at...)
      }
    }
    return Data(bytes)
  }
}
