import Foundation

/// An sRGB colour with channels from 0 to 1, kept exact until the pixel is stored.
struct Color {
  var red: Float
  var green: Float
  var blue: Float

  static let black: Color = Color(0, 0, 0)

  init(_ red: Float, _ green: Float, _ blue: Float) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  init(hex: Int) {
    self.init(Float(hex >> 16) / 255, Float(hex >> 8 & 255) / 255, Float(hex & 255) / 255)
  }

  func mixed(with other: Color, _ amount: Float) -> Color {
    Color(
      mix(red, other.red, amount), mix(green, other.green, amount), mix(blue, other.blue, amount))
  }

  /// Adds light the way two projectors on one screen do, which never burns out to a hard edge.
  func lit(by light: Color, _ strength: Float) -> Color {
    Color(
      mix(red, 1, clamp(light.red * strength)), mix(green, 1, clamp(light.green * strength)),
      mix(blue, 1, clamp(light.blue * strength)))
  }

  static func * (color: Color, scale: Float) -> Color {
    Color(color.red * scale, color.green * scale, color.blue * scale)
  }
}
