/// A row of conifers standing on a line.
struct Pines {
  private struct Tree {
    let tip: Point
    let height: Float
  }

  private let trees: [Tree]
  private let frame: Frame
  private let spacing: Float
  private let firstSlot: Int
  private let highestTip: Float

  init(in frame: Frame, height: Float, noise: Noise, ground: (_ x: Float) -> Float) {
    let spacing = height * 0.2
    let reach = Int(frame.width / 2 / spacing) + 4
    trees = (-reach...reach).map { slot in
      let cell = Point(Float(slot), 0)
      let x = (Float(slot) + noise.random(cell)) * spacing
      let grove = smoothstep(-0.5, 0.4, noise.smooth(Point(x * 4, 0.5)))
      let size = height * mix(0.45, 1, noise.random(cell, 1)) * mix(0.35, 1, grove)
      return Tree(tip: Point(x, ground(x) - size * 0.85), height: size)
    }
    highestTip = trees.map(\.tip.y).min() ?? 0
    firstSlot = -reach
    self.spacing = spacing
    self.frame = frame
  }

  func coverage(at point: Point) -> Float {
    guard point.y > highestTip else { return 0 }
    let slot = Int((point.x / spacing).rounded(.down)) - firstSlot
    var covered: Float = 0
    for tree in trees[slot - 2...slot + 2] {
      let down = (point.y - tree.tip.y) / tree.height
      guard down > 0, down < 1.2 else { continue }
      let aside = abs(point.x - tree.tip.x)
      // Boughs droop away from the trunk, and blur together when they are finer than pixels.
      let bough = abs(fraction((down - aside / tree.height * 0.9) * 11 + tree.tip.x * 97) - 0.5)
      let detail = smoothstep(20, 60, tree.height / frame.pixel)
      let halfWidth = tree.height * down * (0.19 + (bough - 0.25) * 0.24 * detail)
      covered = max(covered, frame.coverage(line: aside, radius: halfWidth))
    }
    return covered
  }
}
