/// A line across the frame, worked out once for each column instead of once for each pixel.
struct Curve {
  private let heights: [Float]
  /// The cosine of the slope, which turns a vertical distance into a perpendicular one.
  private let flatness: [Float]
  private let frame: Frame

  init(in frame: Frame, y: (_ x: Float) -> Float) {
    let columns = (0..<frame.size.width).map { frame.center(column: $0, row: 0).x }
    self.frame = frame
    heights = columns.map(y)
    flatness = columns.map { x in
      1 / Point(1, (y(x + frame.pixel / 2) - y(x - frame.pixel / 2)) / frame.pixel).length
    }
  }

  /// How far the point lies straight below the curve; negative above it.
  func drop(to point: Point) -> Float {
    point.y - heights[column(of: point)]
  }

  /// How far the point lies below the curve at right angles to it; negative above it.
  func distance(to point: Point) -> Float {
    let column = column(of: point)
    return (point.y - heights[column]) * flatness[column]
  }

  private func column(of point: Point) -> Int {
    Int(clamp((point.x + frame.width / 2) / frame.pixel, 0, Float(heights.count - 1)))
  }
}
