import Foundation

/// Lights far out of focus.
struct Bokeh: Painting {
  private struct Light {
    let center: Point
    let radius: Float
    let blur: Float
    let color: Color
    let strength: Float
  }

  private let palette: Palette
  private let lights: [Light]
  private let trail: Curve

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    let lean = random.sign() * random.float(in: 0.25...0.5) * frame.height / frame.width
    let phase = random.float(in: 0...6.28)
    func path(_ x: Float) -> Float { 0.05 + x * lean + sin(x * 4 + phase) * 0.07 }
    self.palette = palette
    trail = Curve(in: frame, y: path)
    lights = (0..<130).map { _ in
      let x = frame.x(random.float(in: -0.03...1.03))
      let stray = random.float(in: -1...1) * random.float(in: 0.1...0.5) * frame.height
      let nearness = pow(random.float(in: 0...1), 2.2)
      let radius = mix(0.007, 0.085, nearness)
      return Light(
        center: Point(x, path(x) + stray), radius: radius,
        blur: max(radius * mix(0.04, 0.5, pow(random.float(in: 0...1), 3)), frame.pixel),
        color: palette[random.float(in: 0.5...0.92) - abs(stray) * 0.5],
        strength: mix(1.1, 0.26, nearness.squareRoot()) * random.float(in: 0.5...1.2))
    }
  }

  func color(at point: Point) -> Color {
    let drop = trail.drop(to: point)
    var color = palette[0.02 + 0.34 * exp(-drop * drop * 14)]
    for light in lights where abs(point.x - light.center.x) < light.radius + light.blur {
      let distance = (point - light.center).length
      guard distance < light.radius + light.blur else { continue }
      let disc = smoothstep(light.blur, -light.blur, distance - light.radius)
      let rim = 0.8 + 0.3 * smoothstep(0.6, 1, distance / light.radius)
      color = color.lit(by: light.color, disc * rim * light.strength)
    }
    return color
  }
}
