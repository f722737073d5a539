import Foundation

/// A field of many faint stars and a few bright ones.
struct Stars {
  let noise: Noise
  let frame: Frame

  func shine(on sky: Color, at point: Point, strength: Float = 1) -> Color {
    let light =
      layer(point, spacing: 0.014, radius: 0.00045) + layer(point, spacing: 0.07, radius: 0.0011)
    return sky.lit(by: Color(0.92, 0.95, 1), light * strength)
  }

  private func layer(_ point: Point, spacing: Float, radius: Float) -> Float {
    let cell = (point * (1 / spacing)).floored
    let place = Point(mix(0.2, 0.8, noise.random(cell, 1)), mix(0.2, 0.8, noise.random(cell, 2)))
    let offset = point - (cell + place) * spacing
    // A star smaller than a pixel is spread over one, and dimmed to match.
    let spread = max(radius, frame.pixel * 0.7)
    let distance = offset.length / spread
    guard distance < 3 else { return 0 }
    let brightness = noise.random(cell, 3)
    return 1.5 * brightness * brightness * brightness * exp(-distance * distance) * radius / spread
  }
}
