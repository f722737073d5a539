import Foundation

/// What a picture looks like from afar: its mean colour in each cell of a grid. It outlasts a new
/// name, a new encoding and a new size, where a digest of the file would not.
package struct Fingerprint: Sendable {
  private static let side: Int = 12
  /// Scaling a picture moves a cell's mean by less than this, of 255.
  private static let tolerance: Int = 6

  /// The form to store.
  package let data: Data

  package init(data: Data) {
    self.data = data
  }

  package init(of bitmap: Bitmap) {
    data = Data(bitmap.stretched(to: PixelSize(width: Self.side, height: Self.side)).bytes)
  }

  package func isSamePicture(as other: Fingerprint) -> Bool {
    data.count == other.data.count
      && zip(data, other.data).allSatisfy { abs(Int($0) - Int($1)) <= Self.tolerance }
  }
}
