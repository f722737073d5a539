import Foundation

/// Sand dunes, each split by a winding crest into a lit face and a shaded one.
struct Dunes: Painting {
  private struct Row {
    let skyline: Curve
    let top: Float
    let phase: Float
    let frequency: Float
    let nearness: Float
  }

  private let frame: Frame
  private let palette: Palette
  private let noise: Noise
  private let moon: Point
  /// Farthest first.
  private let rows: [Row]

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.frame = frame
    self.palette = palette
    noise = random.noise()
    moon = Point(frame.x(random.float(in: 0.15...0.35)), frame.y(random.float(in: 0.16...0.26)))
    let firstPhase = random.float(in: 0...1)
    rows = (0..<5).map { index in
      let nearness = Float(index) / 4
      let frequency = mix(2.4, 0.75, nearness.squareRoot())
      let phase = firstPhase + Float(index) * 0.45 + random.float(in: 0...0.15)
      let top = frame.y(0.46 + 0.27 * nearness * (0.5 + 0.5 * nearness))
      let swell = random.noise()
      let skyline = Curve(in: frame) { x in
        let fromPeak = abs(fraction(x * frequency + phase + 0.5) - 0.5)
        let hollow = sin(.pi * Point(fromPeak, 0.025).length)
        return top + (hollow * 0.135 + swell.smooth(Point(x * 2, 0.3)) * 0.03) / frequency
      }
      return Row(skyline: skyline, top: top, phase: phase, frequency: frequency, nearness: nearness)
    }
  }

  func color(at point: Point) -> Color {
    let nearestSolid = rows.lastIndex { $0.skyline.distance(to: point) > frame.pixel }
    var color = nearestSolid == nil ? sky(at: point) : .black
    for row in rows[(nearestSolid ?? 0)...] {
      let covered = frame.coverage(row.skyline.distance(to: point))
      if covered > 0 { color = color.mixed(with: sand(of: row, at: point), covered) }
    }
    return color
  }

  private func sand(of row: Row, at point: Point) -> Color {
    let drop = (point.y - row.top) * row.frequency
    let winding = sin(drop * 26) * drop * 0.6 - drop * 0.2
    let pastCrest = fraction(point.x * row.frequency + row.phase + winding + 0.5) - 0.5
    let shade =
      frame.coverage(pastCrest / row.frequency * 0.6) * smoothstep(0.5, 0.12, pastCrest)
    let bend = noise.layered(point * 9, octaves: 2) * 5
    let ripples =
      sin((point.y + point.x * 0.45) * 420 * row.frequency + bend)
      * smoothstep(0.002, 0.0008, frame.pixel * row.frequency) * smoothstep(0, 0.15, drop)
    let glint = falloff(pastCrest, reach: 0.18) * 0.12
    let lit = palette[0.69 + glint - drop * 0.6 + ripples * 0.016 * row.nearness]
    let shaded = palette[0.26 - drop * 0.45 + pastCrest * 0.25 + ripples * 0.005]
    return lit.mixed(with: shaded, shade).mixed(with: palette[0.76], 0.6 * pow(1 - row.nearness, 2))
  }

  private func sky(at point: Point) -> Color {
    let altitude = clamp(0.04 - point.y / (frame.height / 2))
    let crescent =
      frame.coverage(0.03 - (point - moon).length)
      * frame.coverage((point - moon - Point(0.011, -0.007)).length - 0.028)
    let air = palette[mix(0.92, 0.1, pow(altitude, 0.75)) - point.x / frame.width * 0.08]
    return Stars(noise: noise, frame: frame)
      .shine(on: air, at: point, strength: smoothstep(0.35, 1, altitude))
      .mixed(with: palette[1], crescent)
  }
}
