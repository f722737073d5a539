/// Forested mountain ranges that fade into mist under a low sun.
struct Ridges: Painting {
  private struct Range {
    let crest: Curve
    let pines: Pines?
    let base: Float
    let tone: Float
  }

  private let frame: Frame
  private let palette: Palette
  private let haze: Noise
  private let sun: Point
  /// Farthest first.
  private let ranges: [Range]

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.frame = frame
    self.palette = palette
    haze = random.noise()
    sun = Point(
      frame.x(random.float(in: 0.25...0.75)), frame.y(0.5) - random.float(in: 0.12...0.18))
    ranges = (0..<7).map { index in
      let nearness = Float(index) / 6
      let base = frame.y(0.5 + 0.44 * nearness * (0.6 + 0.4 * nearness))
      let noise = random.noise()
      func ground(_ x: Float) -> Float {
        let swell = noise.smooth(Point(x * 1.7, 9.4))
        let crags = noise.layered(Point(x * 3.5, 0.4), octaves: 7, roughness: 0.45)
        return base + swell * 0.075 + crags * mix(0.05, 0.014, nearness)
      }
      let treeHeight = 0.13 * nearness * nearness * nearness
      return Range(
        crest: Curve(in: frame, y: ground),
        pines: index < 3 ? nil : Pines(in: frame, height: treeHeight, noise: noise, ground: ground),
        base: base, tone: mix(0.72, 0.01, nearness))
    }
  }

  func color(at point: Point) -> Color {
    let nearestSolid = ranges.lastIndex { $0.crest.distance(to: point) > frame.pixel }
    var color = nearestSolid == nil ? sky(at: point) : .black
    let glare = falloff((point - sun).length, reach: 0.25)
    for range in ranges[(nearestSolid ?? 0)...] {
      let ground = frame.coverage(range.crest.distance(to: point))
      let covered = ground < 1 ? max(ground, range.pines?.coverage(at: point) ?? 0) : 1
      guard covered > 0 else { continue }
      let drift = haze.layered(Point(point.x * 3, point.y * 12), octaves: 2) * 0.02
      let mist = smoothstep(-0.05, 0.16, point.y - range.base + drift)
      let tone = range.tone + mist * (0.04 + range.tone * 0.22) + glare * 0.08
      color = color.mixed(with: palette[tone], covered)
    }
    return color
  }

  private func sky(at point: Point) -> Color {
    let distance = (point - sun).length
    let altitude = clamp(-point.y / (frame.height / 2))
    let wisps = haze.layered(Point(point.x * 1.6, point.y * 13), octaves: 5)
    let tone = mix(0.86, 0.5, altitude) + 0.17 * falloff(distance, reach: 0.2)
    return palette[tone + smoothstep(0, 1.2, wisps) * 0.08 * altitude]
      .mixed(with: palette[1].lit(by: palette[1], 0.5), frame.coverage(0.05 - distance))
  }
}
