import RandomKit

/// Seeded random choices. The standard library's methods may change between Swift versions, and a
/// release must look the same for ever, so this has its own.
package struct SeededRandom: Sendable {
  private var generator: SplitMix64

  package init(seed: UInt64) {
    generator = SplitMix64(seed: seed)
  }

  /// Seeds with the FNV-1a hash of some texts.
  package init(seededBy texts: some Sequence<String>) {
    let bytes = texts.flatMap(\.utf8)
    self.init(seed: bytes.reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 })
  }

  package mutating func next() -> UInt64 { generator.next() }

  package mutating func shuffled<Element>(_ elements: [Element]) -> [Element] {
    var result = elements
    for index in result.indices.dropFirst() {
      result.swapAt(index, Int(next() % UInt64(index + 1)))
    }
    return result
  }

  mutating func float(in range: ClosedRange<Float>) -> Float {
    mix(range.lowerBound, range.upperBound, Float(next() >> 40) / 16_777_216)
  }

  /// Either 1 or -1.
  mutating func sign() -> Float { next() & 1 == 0 ? 1 : -1 }

  mutating func noise() -> Noise { Noise(seed: UInt32(truncatingIfNeeded: next())) }
}
