/// Sheets of cut paper, stacked into a canyon.
struct Strata: Painting {
  private let frame: Frame
  private let palette: Palette
  private let terrain: Terrain

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.frame = frame
    self.palette = palette
    terrain = Terrain(noise: random.noise(), scale: random.float(in: 1.5...2.1), levels: 10)
  }

  func color(at point: Point) -> Color {
    let level = terrain.level(at: point)
    let gradient = terrain.gradient(at: point, level: level)
    let steepness = max(gradient.length, 0.01)
    let edge = level.rounded()
    let inside = (level - edge) / steepness
    let towardsLight = terrain.level(at: point + Point(-0.005, -0.008))
    func sheet(_ number: Float) -> Color {
      let shadow = smoothstep(-0.016, 0.008, (towardsLight - number - 1) / steepness)
      let tone = (number + 0.8) / terrain.levels - point.y / frame.height * 0.06
      return palette[tone - shadow * 0.06] * (1 - shadow * 0.3)
    }
    let rim = falloff(inside, reach: 0.0012) * clamp(gradient.dot(Point(0.5, 0.85)) / steepness)
    return sheet(edge - 1)
      .mixed(with: sheet(edge).lit(by: palette[1], rim * 0.4), frame.coverage(inside))
  }
}
