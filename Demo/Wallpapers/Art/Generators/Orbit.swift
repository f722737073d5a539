import Foundation

/// A banded planet and its rings, each casting a shadow on the other.
struct Orbit: Painting {
  private let frame: Frame
  private let palette: Palette
  private let noise: Noise
  private let center: Point
  private let radius: Float
  private let axis: Point
  /// How far the rings are tipped towards the viewer, as a sine.
  private let tip: Float
  /// The direction of the sun across the picture. The rest of its length points at the viewer.
  private let sun: Point
  private let sunDepth: Float = 0.3
  /// Where the rings end, in radii of the planet.
  private static let outerRing: Float = 2.3

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    let side = random.sign()
    self.frame = frame
    self.palette = palette
    noise = random.noise()
    let aside = side * random.float(in: 0.04...0.14)
    let level = frame.y(random.float(in: 0.48...0.58))
    let size = random.float(in: 0.19...0.25)
    // Steeper rings leave room for a larger planet in a narrow frame.
    axis = Point(angle: random.sign() * (random.float(in: 0.2...0.5) + frame.tallness * 0.45))
    tip = random.float(in: 0.2...0.32)
    if frame.width > frame.height {
      (center, radius) = (Point(frame.x(0.5 + aside), level), size)
    } else {
      let ringsHalfWidth = Self.outerRing * Point(axis.x, axis.y * tip).length
      (center, radius) = (Point(0, level), min(size, frame.width * 0.43 / ringsHalfWidth))
    }
    sun = Point(-side * 0.82, -0.487)
  }

  func color(at point: Point) -> Color {
    let local = (point - center).aligned(to: axis) * (1 / radius)
    let disc = frame.coverage((1 - local.length) * radius)
    var color = disc < 1 ? space(at: point) : .black
    let dayside = smoothstep(-0.5, 1, local.dot(sun) / max(local.length, 0.01))
    if disc > 0 { color = color.mixed(with: planet(at: local), disc) }
    color = color.lit(by: palette[0.7], falloff(local.length - 1, reach: 0.045) * dayside * 0.55)

    let ringRadius = Point(local.x, local.y / tip).length
    let hidden = local.y < 0 ? disc : 0
    let depth = local.y / tip * (1 - tip * tip).squareRoot()
    let sunward = local.dot(sun) + depth * sunDepth
    let missesPlanet = local.dot(local) + depth * depth - sunward * sunward
    let daylight = sunward < 0 ? smoothstep(0.9, 1.08, missesPlanet) : 1
    let density = ringDensity(ringRadius)
    let ring = palette[mix(0.06, 0.5 + density * 0.42, daylight)]
    return color.mixed(with: ring, clamp(density * 1.35) * (1 - hidden))
  }

  private func ringDensity(_ distance: Float) -> Float {
    guard distance > 1.2, distance < 2.5 else { return 0 }
    let blur = 0.008 + frame.pixel / radius / tip
    let span =
      smoothstep(1.3, 1.5, distance)
      * smoothstep(Self.outerRing + blur, Self.outerRing - blur, distance)
    let gap = smoothstep(0.03 - blur, 0.03 + blur, abs(distance - 1.97))
    let grooves = noise.layered(
      Point(distance * 7, 0.5), octaves: blur < 0.035 ? 4 : 2, roughness: 0.7)
    return span * gap * clamp(0.68 + grooves * 0.3)
  }

  private func planet(at local: Point) -> Color {
    let depth = max(1 - local.dot(local), 0).squareRoot()
    let latitude = local.y * (1 - tip * tip).squareRoot() - depth * tip
    let storms = noise.layered(Point(local.x * 3 / (1 + depth), latitude * 7) * 2, octaves: 4)
    let bands = noise.layered(Point(3.5, latitude * 4.5 + storms * 0.1), octaves: 4, roughness: 0.6)
    let daylight = smoothstep(-0.25, 1, local.dot(sun) + depth * sunDepth)
    // Follow the ray to the sun as far as the plane of the rings.
    let reach = -latitude / (sun.y * (1 - tip * tip).squareRoot() - sunDepth * tip)
    let crossing = Point((local + sun * reach).length, depth + sunDepth * reach).length
    let shadow = reach > 0 ? ringDensity(crossing) * 0.6 : 0
    return palette[0.03 + bands * 0.015 + daylight * (1 - shadow) * (0.76 + bands * 0.17)]
  }

  private func space(at point: Point) -> Color {
    let dust = noise.layered(point * 1.8 + Point(5, 5), octaves: 6, roughness: 0.55)
    let lane = falloff(point.aligned(to: axis).dot(Point(0.55, 0.8)) + dust * 0.12, reach: 0.3)
    let glow = palette[lane * (0.15 + dust * 0.07)]
    return Stars(noise: noise, frame: frame).shine(on: glow, at: point)
  }
}
