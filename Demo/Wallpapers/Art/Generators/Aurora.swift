import Foundation

/// Curtains of polar light over mountains and a still lake.
struct Aurora: Painting {
  private let frame: Frame
  private let palette: Palette
  private let rays: Noise
  private let hems: [Curve]
  private let peaks: Curve
  private let pines: Pines
  private let shore: Float
  /// How much taller the peaks and rays are than in a landscape.
  private let stature: Float

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    let shore = frame.y(0.78)
    let stature = mix(1, 1.5, frame.tallness)
    let lean = random.sign()
    self.frame = frame
    self.palette = palette
    self.shore = shore
    self.stature = stature
    rays = random.noise()
    hems = (0..<3).map { index in
      let noise = random.noise()
      // In a tall frame the curtains hang lower, or the mountains would be lost against the night.
      let height = frame.y(0.3 + 0.14 * Float(index) + frame.tallness * 0.07)
      let slope = lean * (0.3 - 0.19 * Float(index))
      return Curve(in: frame) { x in
        height + x * slope + noise.layered(Point(x * 2.2, 0.4), octaves: 3, roughness: 0.35) * 0.1
      }
    }
    let rock = random.noise()
    peaks = Curve(in: frame) { x in
      shore - 0.06 * stature - x * x * 0.08 + rock.layered(Point(x * 4 * stature, 0.6), octaves: 7)
        * 0.045 * stature
    }
    pines = Pines(in: frame, height: 0.04, noise: rock) { _ in shore }
  }

  func color(at point: Point) -> Color {
    let below = point.y - shore
    guard below > 0 else { return scenery(at: point) }
    let ripple = rays.smooth(Point(point.x * 14, 9 / (below + 0.06))) * below * 0.05
    let mirrored = Point(point.x + ripple * 0.4, shore - below * 1.35 + ripple)
    return scenery(at: mirrored).mixed(with: palette[0.04], 0.3 + 0.3 * smoothstep(0, 0.2, below))
  }

  private func scenery(at point: Point) -> Color {
    let mist = falloff(shore - point.y, reach: 0.035)
    let mountain = palette[0.05].lit(by: palette[0.55], mist * 0.3)
    let covered = frame.coverage(peaks.distance(to: point))
    let backdrop = covered < 1 ? sky(at: point).mixed(with: mountain, covered) : mountain
    return backdrop.mixed(with: palette[0] * 0.6, pines.coverage(at: point))
  }

  private func sky(at point: Point) -> Color {
    let night = palette[0.02 + 0.2 * falloff(shore - point.y, reach: 0.3)]
    var color = Stars(noise: rays, frame: frame).shine(on: night, at: point)
    // Rays meet at a point far overhead.
    let bearing = point.x / (1 + (point.y + frame.height / 2) * 0.5)
    for (index, hem) in hems.enumerated() {
      let lane = Float(index) * 5.3 + 0.4
      let streak = rays.layered(Point(bearing * 26, lane), octaves: 3, roughness: 0.6)
      let surge = smoothstep(-0.8, 0.5, rays.smooth(Point(bearing * 3, lane + 2)))
      let rise = -hem.drop(to: point) / stature + streak * 0.004
      let curtain =
        smoothstep(-0.022, 0.018, rise) * falloff(max(rise, 0), reach: 0.115 + streak * 0.03)
      let glow = palette[0.3 + 0.54 * falloff(max(rise, 0), reach: 0.17)]
      color = color.lit(by: glow, surge * (curtain * 0.95 + falloff(rise, reach: 0.1) * 0.16))
    }
    return color
  }
}
