/// SplitMix64. It does its own picking, because the standard library's may change between
/// releases, and a seed must mean the same everywhere.
package struct SeededRandom: Sendable {
  private var state: UInt64

  package init(seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

  package mutating func number(below limit: Int) -> Int {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return Int((mixed ^ (mixed >> 31)) % UInt64(limit))
  }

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
