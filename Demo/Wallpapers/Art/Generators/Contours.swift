/// The glowing lines of a survey map at night.
struct Contours: Painting {
  private let frame: Frame
  private let palette: Palette
  private let terrain: Terrain

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.frame = frame
    self.palette = palette
    terrain = Terrain(noise: random.noise(), scale: random.float(in: 1.4...1.9), levels: 30)
  }

  func color(at point: Point) -> Color {
    let level = terrain.level(at: point)
    let gradient = terrain.gradient(at: point, level: level)
    let steepness = max(gradient.length, 0.01)
    let height = clamp(level / terrain.levels)
    let relief = gradient.dot(Point(0.6, 0.8)) / terrain.levels
    let ground = palette[0.02 + height * height * 0.26 + relief * 0.022]
    let glow = palette[0.42 + height * 0.56]

    let toMinor = abs(level - level.rounded()) / steepness
    let toMajor = abs(level - (level / 5).rounded() * 5) / steepness
    let halo = falloff(toMajor, reach: 0.007) * smoothstep(2.5, 1, toMajor * steepness)
    return ground.lit(by: glow, halo * 0.3)
      .mixed(with: glow, frame.coverage(line: toMinor, radius: 0.0005) * 0.75)
      .mixed(with: glow, frame.coverage(line: toMajor, radius: 0.0013))
  }
}
