import Foundation

/// All that is needed to paint one picture, the same every time and at any size.
package struct Artwork: Sendable {
  let generator: Generator
  let palette: Palette
  let seed: UInt64

  private static let rowsPerBand: Int = 16

  /// Paints on all cores. `progress` gets the share done so far, from one thread at a time.
  package func render(_ size: PixelSize, progress: @Sendable (Double) -> Void = { _ in }) -> Bitmap
  {
    var random = SeededRandom(seed: seed)
    let frame = Frame(size)
    let painting = generator.painting.init(in: frame, palette: palette, random: &random)
    let bands = (size.height + Self.rowsPerBand - 1) / Self.rowsPerBand
    let bytes = [UInt8](unsafeUninitializedCapacity: size.area * 3) { buffer, count in
      // Each band writes rows of its own, and the lock guards the tally.
      nonisolated(unsafe) let output = buffer
      nonisolated(unsafe) var bandsDone = 0
      let lock = NSLock()
      DispatchQueue.concurrentPerform(iterations: bands) { band in
        let top = band * Self.rowsPerBand
        for row in top..<min(top + Self.rowsPerBand, size.height) {
          Self.paint(row: row, of: painting, in: frame, into: output)
        }
        lock.withLock {
          bandsDone += 1
          progress(Double(bandsDone) / Double(bands))
        }
      }
      count = size.area * 3
    }
    return Bitmap(size: size, bytes: bytes)
  }

  private static func paint(
    row: Int, of painting: some Painting, in frame: Frame,
    into output: UnsafeMutableBufferPointer<UInt8>
  ) {
    for column in 0..<frame.size.width {
      let color = painting.color(at: frame.center(column: column, row: row))
      // Rounding at a threshold that varies evenly from pixel to pixel leaves no bands in a slow
      // gradient. The two steps are those of the R2 low-discrepancy sequence.
      let threshold = fraction(Float(column) * 0.754_877_7 + Float(row) * 0.569_840_3)
      let offset = (row * frame.size.width + column) * 3
      output[offset] = byte(color.red, threshold)
      output[offset + 1] = byte(color.green, threshold)
      output[offset + 2] = byte(color.blue, threshold)
    }
  }

  private static func byte(_ channel: Float, _ threshold: Float) -> UInt8 {
    channel > 0 ? UInt8(clamp(channel * 255 + threshold, 0, 255)) : 0
  }
}
