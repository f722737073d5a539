import Foundation

/// The sun low over calm water.
struct Tide: Painting {
  private let frame: Frame
  private let palette: Palette
  private let clouds: Noise
  private let swell: Noise
  private let horizon: Float
  private let sun: Point

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.frame = frame
    self.palette = palette
    clouds = random.noise()
    swell = random.noise()
    horizon = frame.y(random.float(in: 0.55...0.62))
    sun = Point(frame.x(random.float(in: 0.3...0.7)), horizon - random.float(in: 0.03...0.1))
  }

  func color(at point: Point) -> Color {
    let water = frame.coverage(point.y - horizon)
    if water == 0 { return sky(at: point) }
    return water == 1 ? sea(at: point) : sky(at: point).mixed(with: sea(at: point), water)
  }

  private func sky(at point: Point) -> Color {
    let altitude = max(horizon - point.y, 0)
    let overhead = Point(point.x * 0.55, 1) * (1 / (altitude + 0.16))
    let density = clouds.layered(overhead * 1.25, octaves: 6, roughness: 0.55)
    let cover = smoothstep(0, 0.8, density) * smoothstep(0, 0.12, altitude)
    // Thin cloud catches the light, and thick cloud blocks it.
    let lining = cover * 0.2 - smoothstep(0.35, 1.1, density) * cover * 0.3
    let disc = frame.coverage(0.055 - (point - sun).length)
    return palette[airTone(at: point) + lining]
      .mixed(with: palette[1].lit(by: palette[1], 0.5), disc)
  }

  private func sea(at point: Point) -> Color {
    let below = max(point.y - horizon, 0)
    let surface = Point((point.x - sun.x) * 2.2, 3.4) * (1 / (below + 0.035))
    // Waves that are finer than pixels average out to a flat sheen.
    let resolved = smoothstep(0.5, 4, pow(below + 0.035, 2) / 3.4 / frame.pixel)
    let tilt = swell.layered(surface, octaves: 3) * resolved
    let mirrored = Point(point.x, horizon - abs(below * (1 + tilt * 0.5) + tilt * 0.035))
    let lane = abs(point.x - sun.x) / (0.05 + below * 0.22)
    let sparkle = mix(0.45, smoothstep(0.15, -0.5, tilt), resolved)
    let glitter = exp(-lane * lane) * sparkle * falloff(below, reach: 0.45)
    return palette[airTone(at: mirrored) * 0.82 - 0.06].lit(by: palette[0.9], glitter * 1.1)
  }

  private func airTone(at point: Point) -> Float {
    let altitude = (horizon - point.y) / (horizon - frame.y(0))
    let offset = point - sun
    return 0.1 + 0.6 * falloff(altitude, reach: 0.62)
      + 0.28 * falloff(Point(offset.x * 0.6, offset.y).length, reach: 0.2)
  }
}
