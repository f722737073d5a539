/// A poster of circles, arcs and triangles on a grid.
struct Bauhaus: Painting {
  private let frame: Frame
  private let palette: Palette
  private let noise: Noise
  private let side: Float
  private let origin: Point

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.frame = frame
    self.palette = palette
    noise = random.noise()
    // Squares of whole pixels meet in sharp lines that need no smoothing.
    var pixels = max((1 / 6 / frame.pixel).rounded(), 1)
    if frame.tallness > 0 {
      // A narrow frame holds whole pairs of columns, or slivers would run down its edges.
      let columns = 2 * max((frame.width * 3).rounded(), 1)
      pixels = (Float(frame.size.width) / columns).rounded(.up)
    }
    side = pixels * frame.pixel
    origin = Point(Float(frame.size.width % 2), Float(frame.size.height % 2)) * (frame.pixel / 2)
  }

  func color(at point: Point) -> Color {
    let place = (point - origin) * (1 / side)
    let block = (place * 0.5).floored
    let isLarge = noise.random(block, 9) < 0.22
    let cell = isLarge ? block * 2 : place.floored
    let span: Float = isLarge ? 2 : 1
    var local = (place - cell) * (1 / span)
    if noise.random(cell, 1) < 0.5 { local.x = 1 - local.x }
    if noise.random(cell, 2) < 0.5 { local = Point(1 - local.y, local.x) }

    let count = palette.stops.count
    let back = Int(noise.random(cell, 3) * Float(count))
    let front = (back + 2 + Int(noise.random(cell, 4) * 3)) % count
    let (shape, detail) = motif(Int(noise.random(cell, 5) * 7), at: local)
    return palette.stops[back]
      .mixed(with: palette.stops[front], frame.coverage(shape * side * span))
      .mixed(with: palette.stops[(back + 5) % count], frame.coverage(detail * side * span))
  }

  /// How deep a point of the unit square lies in a motif's main shape and in its detail.
  private func motif(_ number: Int, at point: Point) -> (shape: Float, detail: Float) {
    let fromCenter = (point - Point(0.5, 0.5)).length
    switch number {
    case 0: return (1 - point.length, -1)
    case 1: return (1 - point.length, 0.5 - point.length)
    case 2: return (0.42 - fromCenter, 0.18 - fromCenter)
    case 3: return (min(1 - point.length, 1 - (point - Point(1, 1)).length), -1)
    case 4: return (0.5 - (point - Point(0.5, 0)).length, 0.5 - (point - Point(0.5, 1)).length)
    case 5: return ((point.x - point.y) * 0.707, -1)
    default:
      let rings = (0.25 - abs(fraction(point.length * 3.5 + 0.25) - 0.5)) / 3.5
      return (min(rings, 1 - point.length), -1)
    }
  }
}
