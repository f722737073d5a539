/// Panes of coloured glass with bevelled edges.
struct Facets: Painting {
  private let frame: Frame
  private let palette: Palette
  private let noise: Noise
  private let density: Float
  private let grain: Point

  private static let neighborhood: [Point] = (0..<9).map {
    Point(Float($0 % 3 - 1), Float($0 / 3 - 1))
  }

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.frame = frame
    self.palette = palette
    noise = random.noise()
    density = random.float(in: 7...10)
    grain = Point(angle: -1.57 + random.sign() * random.float(in: 0.5...1))
  }

  func color(at point: Point) -> Color {
    let place = point.aligned(to: grain) * density
    let (cell, site) = nearestSite(to: place)
    var (toEdge, outward) = (Float.infinity, Point(0, 0))
    for offset in Self.neighborhood where offset.x != 0 || offset.y != 0 {
      let apart = self.site(in: cell + offset) - site
      let direction = apart * (1 / apart.length)
      let distance = (apart.length / 2 - (place - site).dot(direction)) / density
      if distance < toEdge { (toEdge, outward) = (distance, direction) }
    }
    let tilt = Point(angle: noise.random(cell, 3) * 6.28)
    let wash = 0.5 + site.x / density * 0.62 + noise.smooth(site * 0.25) * 0.14
    let tone = wash + (noise.random(cell, 4) - 0.5) * 0.13 + (place - site).dot(tilt) * 0.09
    let bevel = frame.coverage(0.0045 - toEdge) * (0.02 + outward.x * 0.1)
    let seam = frame.coverage(line: toEdge, radius: 0.0009)
    return palette[tone + bevel].mixed(with: palette[0.12 + place.x / density * 0.3], seam * 0.8)
  }

  private func nearestSite(to place: Point) -> (cell: Point, site: Point) {
    var best = (cell: place, site: place, distance: Float.infinity)
    for offset in Self.neighborhood {
      let cell = place.floored + offset
      let site = site(in: cell)
      let distance = (site - place).length
      if distance < best.distance { best = (cell, site, distance) }
    }
    return (best.cell, best.site)
  }

  private func site(in cell: Point) -> Point {
    cell + Point(mix(0.14, 0.86, noise.random(cell, 1)), mix(0.14, 0.86, noise.random(cell, 2)))
  }
}
