import Foundation

/// A twisting ribbon of luminous threads.
struct Strands: Painting {
  private let frame: Frame
  private let palette: Palette
  private let threads: [Curve]
  /// The ribbon runs along the longer side, so a tall picture is painted lying down.
  private let isTurned: Bool

  init(in picture: Frame, palette: Palette, random: inout SeededRandom) {
    isTurned = picture.tallness > 0
    let frame =
      isTurned ? Frame(PixelSize(width: picture.size.height, height: picture.size.width)) : picture
    let breadth = mix(1, 0.8, picture.tallness)
    let lean = random.sign() * random.float(in: 0.15...0.3) * frame.height / frame.width
    let (sweep, twist) = (random.float(in: 0...6.28), random.float(in: 0...6.28))
    let pace = random.float(in: 3...4.2)
    self.frame = frame
    self.palette = palette
    threads = (0..<44).map { index in
      let side = Float(index) / 43 - 0.5
      return Curve(in: frame) { x in
        let spine = x * lean + sin(x * pace + sweep + side * 2.2) * 0.13
        let spread = sin(x * pace * 0.8 + twist + side * 1.3) * 0.36
        return (spine + side * spread + sin(x * 9 + side * 5 + twist) * 0.014) * breadth
      }
    }
  }

  func color(at point: Point) -> Color {
    let point = isTurned ? Point(-point.y, point.x) : point
    var light = Color.black
    var haze: Float = 0
    for (index, thread) in threads.enumerated() {
      let distance = abs(thread.distance(to: point))
      let drop = thread.drop(to: point)
      haze += 1 / (1 + drop * drop * 160)
      guard distance < 0.014 + frame.pixel else { continue }
      let tone = 0.36 + 0.5 * Float(index) / 43 + point.x / frame.width * 0.22
      let core = frame.coverage(line: distance, radius: 0.0006)
      light = light.lit(
        by: palette[tone], core * 0.85 + 0.1 * pow(smoothstep(0.014, 0, distance), 2))
    }
    return palette[haze / Float(threads.count) * 0.34].lit(by: light, 1)
  }
}
