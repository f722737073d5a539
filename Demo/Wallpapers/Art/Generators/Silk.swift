import Foundation

/// Folds of glossy cloth.
struct Silk: Painting {
  private let palette: Palette
  private let drape: Noise
  private let dye: Noise
  private let grain: Point

  init(in frame: Frame, palette: Palette, random: inout SeededRandom) {
    self.palette = palette
    drape = random.noise()
    dye = random.noise()
    grain = Point(angle: random.sign() * random.float(in: 0.4...0.9))
  }

  func color(at point: Point) -> Color {
    let cloth = point.aligned(to: grain)
    let step: Float = 0.002
    let here = height(at: cloth)
    let slope = (height(at: cloth + Point(step * 0.3, step)) - here) / step
    let facing = slope / Point(slope, 1).length
    let sheen = exp(-pow((facing - 0.62) * 4.5, 2))
    let tone = 0.42 + facing * 0.24 + here * 1.5 + dye.smooth(point * 0.9 + Point(0.4, 0.6)) * 0.2
    return palette[tone].lit(by: palette[tone + 0.35], sheen * 0.42)
  }

  private func height(at cloth: Point) -> Float {
    let sway = drape.smooth(Point(cloth.x * 1.1 + 0.3, cloth.y * 1.2 + 0.6))
    let across = cloth.y + sway * 0.24 + sin(cloth.x * 3.2 + cloth.y * 2) * 0.07
    let folds = drape.smooth(Point(cloth.x * 0.55 + 4.5, across * 5.5))
    let creases = dye.smooth(Point(cloth.x * 0.8 + 9.5, across * 11 + folds * 1.4))
    return folds * 0.085 + creases * 0.022
  }
}
