/// An sRGB picture: three bytes a pixel, row after row.
package struct Bitmap: Equatable, Sendable {
  package let size: PixelSize
  package let bytes: [UInt8]

  package init(size: PixelSize, bytes: [UInt8]) {
    precondition(bytes.count == size.area * 3, "A bitmap holds three bytes for each pixel")
    self.size = size
    self.bytes = bytes
  }

  /// Scales the picture to cover `target`, and crops what is left over evenly from both sides.
  package func filling(_ target: PixelSize) -> Bitmap {
    guard target != size else { return self }
    let step = min(
      Float(size.width) / Float(target.width), Float(size.height) / Float(target.height))
    return resampled(to: target, across: step, down: step)
  }

  /// Scales the whole picture to `target`, whatever that does to its shape.
  func stretched(to target: PixelSize) -> Bitmap {
    resampled(
      to: target, across: Float(size.width) / Float(target.width),
      down: Float(size.height) / Float(target.height))
  }

  /// `across` and `down` are the source pixels to each of the target's.
  private func resampled(to target: PixelSize, across: Float, down: Float) -> Bitmap {
    let columns = Self.taps(from: size.width, to: target.width, step: across)
    var output: [UInt8] = []
    output.reserveCapacity(target.area * 3)
    for rowTaps in Self.taps(from: size.height, to: target.height, step: down) {
      for columnTaps in columns {
        var (red, green, blue): (Float, Float, Float) = (0.5, 0.5, 0.5)
        for row in rowTaps {
          for column in columnTaps {
            let offset = (row.index * size.width + column.index) * 3
            let weight = row.weight * column.weight
            red += Float(bytes[offset]) * weight
            green += Float(bytes[offset + 1]) * weight
            blue += Float(bytes[offset + 2]) * weight
          }
        }
        output.append(UInt8(min(red, 255)))
        output.append(UInt8(min(green, 255)))
        output.append(UInt8(min(blue, 255)))
      }
    }
    return Bitmap(size: target, bytes: output)
  }

  /// For each target pixel along one axis, the source pixels under it and their shares. A window
  /// at least one pixel wide averages when shrinking and interpolates when enlarging.
  private static func taps(from source: Int, to target: Int, step: Float)
    -> [[(index: Int, weight: Float)]]
  {
    let window = max(step, 1)
    return (0..<target).map { position in
      let start =
        Float(source) / 2 + (Float(position) + 0.5 - Float(target) / 2) * step - window / 2
      let end = start + window
      return (Int(start.rounded(.down))..<Int(end.rounded(.up))).map { index in
        let overlap = min(end, Float(index + 1)) - max(start, Float(index))
        return (min(max(index, 0), source - 1), overlap / window)
      }
    }
  }
}
