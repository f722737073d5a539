import Foundation

/// A position or direction in a ``Frame``.
struct Point {
  var x: Float
  var y: Float

  init(_ x: Float, _ y: Float) {
    self.x = x
    self.y = y
  }

  /// The direction of length 1 at an angle in radians.
  init(angle: Float) {
    self.init(cos(angle), sin(angle))
  }

  var length: Float { dot(self).squareRoot() }
  var floored: Point { Point(x.rounded(.down), y.rounded(.down)) }

  func dot(_ other: Point) -> Float { x * other.x + y * other.y }

  /// This point as measured along `axis` and across it.
  func aligned(to axis: Point) -> Point { Point(dot(axis), y * axis.x - x * axis.y) }

  static func + (a: Point, b: Point) -> Point { Point(a.x + b.x, a.y + b.y) }
  static func - (a: Point, b: Point) -> Point { Point(a.x - b.x, a.y - b.y) }
  static func * (a: Point, scale: Float) -> Point { Point(a.x * scale, a.y * scale) }
}
