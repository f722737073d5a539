/// Randomness that depends on position alone, so pixels can be painted in any order.
struct Noise {
  let seed: UInt32

  /// A number from 0 to 1 for the grid cell with this corner. Each `channel` gives another.
  func random(_ cell: Point, _ channel: UInt32 = 0) -> Float {
    Float(hash(Int32(cell.x), Int32(cell.y), channel) >> 8) / 16_777_216
  }

  /// Smooth hills and hollows about one unit apart, from roughly -1 to 1.
  func smooth(_ point: Point) -> Float {
    let corner = point.floored
    let (x, y) = (Int32(corner.x), Int32(corner.y))
    let (u, v) = (point.x - corner.x, point.y - corner.y)
    let across = ease(u)
    let top = mix(slope(x, y, u, v), slope(x + 1, y, u - 1, v), across)
    let bottom = mix(slope(x, y + 1, u, v - 1), slope(x + 1, y + 1, u - 1, v - 1), across)
    return 1.7 * mix(top, bottom, ease(v))
  }

  /// Smooth noise with finer and fainter copies of itself on top.
  func layered(_ point: Point, octaves: Int, roughness: Float = 0.5) -> Float {
    guard octaves > 1 else { return smooth(point) }
    // Turning each octave hides the grid.
    let finer = point.aligned(to: Point(1.6, 1.2)) + Point(7.3, 2.9)
    return smooth(point) + roughness * layered(finer, octaves: octaves - 1, roughness: roughness)
  }

  private func ease(_ t: Float) -> Float { t * t * t * (t * (t * 6 - 15) + 10) }

  private func slope(_ x: Int32, _ y: Int32, _ u: Float, _ v: Float) -> Float {
    let bits = hash(x, y, 0)
    return (Float(bits & 0xffff) / 32768 - 1) * u + (Float(bits >> 16) / 32768 - 1) * v
  }

  private func hash(_ x: Int32, _ y: Int32, _ channel: UInt32) -> UInt32 {
    var bits = UInt32(bitPattern: x) &* 0x9e37_79b1 ^ UInt32(bitPattern: y) &* 0x85eb_ca77
    bits &+= seed &+ channel &* 0xc2b2_ae3d
    bits = (bits ^ bits >> 16) &* 0x7feb_352d
    bits = (bits ^ bits >> 15) &* 0x846c_a68b
    return bits ^ bits >> 16
  }
}
