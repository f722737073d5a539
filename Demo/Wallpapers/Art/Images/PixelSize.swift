/// The width and height of a picture.
package struct PixelSize: Hashable, Sendable, CustomStringConvertible {
  package let width: Int
  package let height: Int

  package static let longestSide: Int = 16_384
  package static let largestArea: Int = 64_000_000
  package static let limits: String = "1 to 16384 pixels a side, and 64 million pixels in all"

  package static let phone: PixelSize = PixelSize(width: 1290, height: 2796)
  package static let desktop: PixelSize = PixelSize(width: 1920, height: 1080)
  package static let fourK: PixelSize = PixelSize(width: 3840, height: 2160)

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  /// Reads `phone`, `desktop`, `4k` or `WIDTHxHEIGHT`, within the limits.
  package init?(_ text: String) {
    let named: [String: PixelSize] = ["phone": .phone, "desktop": .desktop, "4k": .fourK]
    let sides = text.lowercased().split(omittingEmptySubsequences: false) { "x×".contains($0) }
      .map { Int($0.filter { $0 != " " }) }
    if let size = named[text.lowercased()] {
      self = size
    } else if sides.count == 2, let width = sides[0], let height = sides[1] {
      self.init(width: width, height: height)
    } else {
      return nil
    }
    guard isWithinLimits else { return nil }
  }

  package var area: Int { width * height }
  package var description: String { "\(width)x\(height)" }

  package var isWithinLimits: Bool {
    let sides = 1...Self.longestSide
    return sides.contains(width) && sides.contains(height) && area <= Self.largestArea
  }

  /// This shape, shrunk if need be so that neither side passes `side`.
  package func fitting(side: Int) -> PixelSize {
    let longest = max(width, height, side)
    return PixelSize(width: max(width * side / longest, 1), height: max(height * side / longest, 1))
  }
}
