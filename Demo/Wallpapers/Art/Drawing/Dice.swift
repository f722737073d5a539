/// Seeded random numbers (SplitMix64). The standard library's methods may change between Swift
/// versions, and a release must look the same for ever, so this has its own.
package struct Dice: Sendable {
  private var state: UInt64

  package init(seed: UInt64) {
    state = seed
  }

  /// Dice seeded by the FNV-1a hash of some texts.
  package init(seededBy texts: some Sequence<String>) {
    state = 0xcbf2_9ce4_8422_2325
    for text in texts {
      for byte in text.utf8 { state = (state ^ UInt64(byte)) &* 0x100_0000_01b3 }
    }
  }

  package mutating func next() -> UInt64 {
    state &+= 0x9e37_79b9_7f4a_7c15
    var bits = (state ^ state >> 30) &* 0xbf58_476d_1ce4_e5b9
    bits = (bits ^ bits >> 27) &* 0x94d0_49bb_1331_11eb
    return bits ^ bits >> 31
  }

  package mutating func shuffled<Element>(_ elements: [Element]) -> [Element] {
    var result = elements
    for index in result.indices.dropFirst() {
      result.swapAt(index, Int(next() % UInt64(index + 1)))
    }
    return result
  }

  mutating func roll(_ range: ClosedRange<Float>) -> Float {
    mix(range.lowerBound, range.upperBound, Float(next() >> 40) / 16_777_216)
  }

  /// Either 1 or -1.
  mutating func sign() -> Float { next() & 1 == 0 ? 1 : -1 }

  mutating func noise() -> Noise { Noise(seed: UInt32(truncatingIfNeeded: next())) }
}
