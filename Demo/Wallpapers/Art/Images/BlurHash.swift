import Foundation

/// A blurred picture in about 30 characters, in the format of <https://blurha.sh>.
package struct BlurHash: Hashable, Sendable {
  package let text: String

  private typealias Light = (red: Double, green: Double, blue: Double)
  private static let alphabet: [UInt8] = Array(
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#$%*+,-.:;=?@[]^_{|}~".utf8)
  private static let digits: [Int?] = (0...255).map { alphabet.firstIndex(of: $0) }

  /// Checks the characters, and that the length is the one the first character promises.
  package init?(_ text: String) {
    guard let first = text.utf8.first, let shape = Self.digits[Int(first)], shape < 81,
      text.utf8.count == 4 + 2 * (shape % 9 + 1) * (shape / 9 + 1),
      text.utf8.allSatisfy({ Self.digits[Int($0)] != nil })
    else { return nil }
    self.text = text
  }

  /// Keeps `columns` by `rows` cosine terms of the picture, each from 1 to 9.
  package init(of bitmap: Bitmap, columns: Int = 4, rows: Int = 3) {
    let linear = bitmap.bytes.map { Self.linear(Int($0)) }
    let terms: [[Double]] = (0..<columns * rows).map { term in
      let across = Self.cosines(term % columns, count: bitmap.size.width)
      let down = Self.cosines(term / columns, count: bitmap.size.height)
      var sums: [Double] = [0, 0, 0]
      for (offset, light) in linear.enumerated() {
        let (y, x) = (offset / 3).quotientAndRemainder(dividingBy: bitmap.size.width)
        sums[offset % 3] += across[x] * down[y] * light
      }
      return sums.map { $0 * (term == 0 ? 1 : 2) / Double(bitmap.size.area) }
    }
    let largest = terms.dropFirst().joined().map(abs).max() ?? 0
    let range = max(0, min(82, Int((largest * 166 - 0.5).rounded(.down))))
    let average = terms[0].reduce(0) { $0 << 8 | Int(Self.sRGB($1)) }
    let details = terms.dropFirst().map { term in
      term.reduce(0) { packed, light in
        let scaled = light / (Double(range + 1) / 166)
        let level = (copysign(abs(scaled).squareRoot(), scaled) * 9 + 9.5).rounded(.down)
        return packed * 19 + max(0, min(18, Int(level)))
      }
    }
    text =
      Self.base83(columns - 1 + (rows - 1) * 9, length: 1) + Self.base83(range, length: 1)
      + Self.base83(average, length: 4) + details.map { Self.base83($0, length: 2) }.joined()
  }

  package func bitmap(_ size: PixelSize) -> Bitmap {
    let digits = text.utf8.compactMap { Self.digits[Int($0)] }
    let columns = digits[0] % 9 + 1
    let average = digits[2..<6].reduce(0) { $0 * 83 + $1 }
    func detail(_ level: Int) -> Double {
      let root = Double(level - 9) / 9
      return root * abs(root) * Double(digits[1] + 1) / 166
    }
    let terms: [Light] =
      [(Self.linear(average >> 16), Self.linear(average >> 8 & 255), Self.linear(average & 255))]
      + stride(from: 6, to: digits.count, by: 2).map { offset in
        let packed = digits[offset] * 83 + digits[offset + 1]
        return (detail(packed / 361), detail(packed / 19 % 19), detail(packed % 19))
      }
    let across = terms.indices.map { Self.cosines($0 % columns, count: size.width) }
    let down = terms.indices.map { Self.cosines($0 / columns, count: size.height) }
    let bytes = (0..<size.area).flatMap { pixel in
      var sum: Light = (0, 0, 0)
      for (index, term) in terms.enumerated() {
        let weight = across[index][pixel % size.width] * down[index][pixel / size.width]
        sum.red += term.red * weight
        sum.green += term.green * weight
        sum.blue += term.blue * weight
      }
      return [Self.sRGB(sum.red), Self.sRGB(sum.green), Self.sRGB(sum.blue)]
    }
    return Bitmap(size: size, bytes: bytes)
  }

  private static func cosines(_ frequency: Int, count: Int) -> [Double] {
    (0..<count).map { cos(.pi * Double(frequency * $0) / Double(count)) }
  }

  private static func linear(_ byte: Int) -> Double {
    let value = Double(byte) / 255
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
  }

  private static func sRGB(_ light: Double) -> UInt8 {
    let value = max(0, min(1, light))
    let encoded = value <= 0.003_130_8 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055
    return UInt8(encoded * 255 + 0.5)
  }

  private static func base83(_ number: Int, length: Int) -> String {
    guard length > 0 else { return "" }
    return base83(number / 83, length: length - 1) + String(UnicodeScalar(alphabet[number % 83]))
  }
}
