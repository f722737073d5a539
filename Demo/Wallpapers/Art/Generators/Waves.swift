import Foundation

/// Sweeping bands of colour, each shading the one behind.
struct Waves: Painting {
  private let frame: Frame
  private let palette: Palette
  private let lean: Float
  /// Farthest first.
  private let edges: [Curve]

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    let lean = random.sign() * random.float(in: 0.15...0.35) * mix(1, 1.6, frame.tallness)
    let phase = random.float(in: 0...6.28)
    // A narrow frame would show too little of each wave for the bands to cross.
    let frequency = random.float(in: 3.6...5.4) * mix(1, 1.6, frame.tallness)
    self.frame = frame
    self.palette = palette
    self.lean = lean
    edges = (0..<8).map { index in
      let base = frame.y(0.14 + 0.11 * Float(index))
      let shift = phase + Float(index) * 0.7 + random.float(in: 0...0.7)
      let ripple = random.float(in: 0...6.28)
      return Curve(in: frame) { x in
        base + x * lean + sin(x * frequency + shift) * 0.09 + sin(x * 8.3 + ripple) * 0.018
      }
    }
  }

  func color(at point: Point) -> Color {
    let drift = point.x / frame.width * (lean > 0 ? 0.16 : -0.16)
    var tone = 0.97 + drift
    for (index, edge) in edges.enumerated() {
      let distance = edge.distance(to: point)
      let covered = frame.coverage(distance)
      let shadow = 0.2 * falloff(distance, reach: 0.05) + 0.04 * falloff(distance, reach: 0.008)
      let rim = 0.17 * falloff(distance, reach: 0.06) + 0.07 * falloff(distance, reach: 0.0014)
      tone = mix(tone - shadow, 0.78 - Float(index) * 0.11 + drift + rim, covered)
    }
    return palette[tone]
  }
}
