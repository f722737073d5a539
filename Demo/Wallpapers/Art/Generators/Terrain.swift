/// Rolling ground cut into levels, for the generators that draw maps.
struct Terrain {
  let noise: Noise
  let scale: Float
  let levels: Float

  /// The height in levels, mostly from 0 to `levels`.
  func level(at point: Point) -> Float {
    let place = point * scale + Point(0.37, 0.61)
    let warp = Point(noise.smooth(place + Point(11, 3)), noise.smooth(place + Point(5, 17)))
    return (0.5 + 0.55 * noise.layered(place + warp * 0.4, octaves: 2, roughness: 0.3)) * levels
  }

  /// The levels gained by one unit of travel along each axis, from a point at `level`.
  func gradient(at point: Point, level: Float) -> Point {
    let step: Float = 0.001
    let (east, south) = (point + Point(step, 0), point + Point(0, step))
    return Point(self.level(at: east) - level, self.level(at: south) - level) * (1 / step)
  }
}
