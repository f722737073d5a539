/// The space a picture is painted in. The origin is the centre, y grows downwards, and the area is
/// 1, so shapes keep their weight on a phone and on a wide desktop alike.
struct Frame {
  let size: PixelSize
  /// The side of one pixel.
  let pixel: Float
  let width: Float
  let height: Float

  init(_ size: PixelSize) {
    self.size = size
    pixel = 1 / Float(size.area).squareRoot()
    width = Float(size.width) * pixel
    height = Float(size.height) * pixel
  }

  /// How far the shape is from a square towards a phone's, from 0 to 1. Any landscape is 0.
  var tallness: Float { clamp(height / width - 1) }

  /// The x that is `share` of the way from the left edge to the right.
  func x(_ share: Float) -> Float { (share - 0.5) * width }

  /// The y that is `share` of the way from the top edge to the bottom.
  func y(_ share: Float) -> Float { (share - 0.5) * height }

  func center(column: Int, row: Int) -> Point {
    Point((Float(column) + 0.5) * pixel - width / 2, (Float(row) + 0.5) * pixel - height / 2)
  }

  /// How much of a pixel a shape covers when its centre lies `depth` inside the shape's edge.
  /// All anti-aliasing comes from here.
  func coverage(_ depth: Float) -> Float {
    smoothstep(-0.85, 0.85, depth / pixel)
  }

  /// How much of a pixel a line covers. Lines thinner than a pixel fade rather than break up.
  func coverage(line distance: Float, radius: Float) -> Float {
    coverage(radius - distance) - coverage(-radius - distance)
  }
}
