import Foundation

/// An sRGB colour with channels from 0 to 1, kept exact until the pixel is stored.
struct Ink {
  var red: Float
  var green: Float
  var blue: Float

  static let black: Ink = Ink(0, 0, 0)

  init(_ red: Float, _ green: Float, _ blue: Float) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  init(hex: Int) {
    self.init(Float(hex >> 16) / 255, Float(hex >> 8 & 255) / 255, Float(hex & 255) / 255)
  }

  func mixed(with other: Ink, _ amount: Float) -> Ink {
    Ink(mix(red, other.red, amount), mix(green, other.green, amount), mix(blue, other.blue, amount))
  }

  /// Adds light the way two projectors on one screen do, which never burns out to a hard edge.
  func lit(by light: Ink, _ strength: Float) -> Ink {
    Ink(
      mix(red, 1, clamp(light.red * strength)), mix(green, 1, clamp(light.green * strength)),
      mix(blue, 1, clamp(light.blue * strength)))
  }

  static func * (ink: Ink, scale: Float) -> Ink {
    Ink(ink.red * scale, ink.green * scale, ink.blue * scale)
  }
}
