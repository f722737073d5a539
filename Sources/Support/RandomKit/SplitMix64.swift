/// Seeded random numbers. The standard library has no generator that takes a seed.
///
/// It does its own picking, because the standard library's may change between releases of Swift,
/// and a seed must mean the same everywhere.
package struct SplitMix64: RandomNumberGenerator, Sendable {
  private static let increment: UInt64 = 0x9E37_79B9_7F4A_7C15

  private var state: UInt64

  package init(seed: UInt64) { state = seed }

  /// The number at a place in the sequence of seed 0, counting from 1. No two places share one.
  package static func number(at place: UInt64) -> UInt64 {
    var generator = SplitMix64(seed: (place &- 1) &* increment)
    return generator.next()
  }

  package mutating func next() -> UInt64 {
    state &+= Self.increment
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }

  package mutating func number(below limit: Int) -> Int { Int(next() % UInt64(limit)) }

  package mutating func isOne(in count: Int) -> Bool { number(below: count) == 0 }

  package mutating func pick<Value>(_ values: [Value]) -> Value? {
    values.isEmpty ? nil : values[number(below: values.count)]
  }

  /// Picks each value in proportion to its weight. At least one weight must be above zero.
  package mutating func pick<Value>(weighted choices: [(weight: Int, value: Value)]) -> Value {
    var left = number(below: choices.reduce(0) { $0 + $1.weight })
    var place = 0
    while left >= choices[place].weight {
      left -= choices[place].weight
      place += 1
    }
    return choices[place].value
  }
}
