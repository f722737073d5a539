/// A word for how a picture looks, which search can match.
package enum ColorName: String, CaseIterable, Sendable {
  case red, orange, yellow, green, teal, blue, purple, pink, brown, beige, black, grey, white
  case dark, light, pastel, colourful, monochrome, warm, cool

  private static let neutrals: Set<ColorName> = [.black, .grey, .white]

  /// The colours that fill a good part of a picture, strongest first, and the words for it as a
  /// whole. A few hundred pixels are enough.
  package static func all(in bitmap: Bitmap) -> [ColorName] {
    all(
      in: stride(from: 0, to: bitmap.bytes.count, by: 3).map { offset in
        Color(
          Float(bitmap.bytes[offset]) / 255, Float(bitmap.bytes[offset + 1]) / 255,
          Float(bitmap.bytes[offset + 2]) / 255)
      })
  }

  static func all(in pixels: [Color]) -> [ColorName] {
    var areas: [ColorName: Float] = [:]
    // The eye goes to bright, strong colour, so a thin red ribbon on black makes a red picture.
    var strengths: [ColorName: Float] = [:]
    var (luma, chroma): (Float, Float) = (0, 0)
    let share = 1 / Float(pixels.count)
    for pixel in pixels {
      let name = ColorName(pixel)
      areas[name, default: 0] += share
      if !neutrals.contains(name) {
        strengths[name, default: 0] += pixel.chroma * pixel.value * share
      }
      luma += pixel.luma * share
      chroma += pixel.chroma * share
    }
    let strength = max(strengths.values.reduce(0, +), 0.006)
    func area(_ name: ColorName) -> Float { areas[name, default: 0] }
    func weight(_ names: ColorName...) -> Float {
      names.reduce(0) { $0 + strengths[$1, default: 0] } / strength
    }
    let hues = strengths.keys.filter { weight($0) > 0.14 || area($0) > 0.25 }

    let names = allCases.filter { name in
      switch name {
      case .black: area(.black) > 0.5
      case .grey: area(.grey) > 0.4 || (hues.isEmpty && area(.grey) > 0.03)
      case .white: area(.white) > 0.2
      case .dark: luma < 0.29
      case .light: luma > 0.55
      case .pastel: luma > 0.62 && (0.1...0.4).contains(chroma)
      case .colourful: chroma > 0.45 || (chroma > 0.3 && hues.count > 2)
      case .monochrome: hues.isEmpty
      case .warm: weight(.red, .orange, .yellow, .pink, .brown, .beige) > 0.7
      case .cool: weight(.green, .teal, .blue) > 0.7
      default: hues.contains(name)
      }
    }
    return names.sorted { weight($0) > weight($1) }
  }

  /// The name of one pixel's colour.
  private init(_ pixel: Color) {
    let (value, saturation) = (pixel.value, pixel.saturation)
    self =
      switch pixel.hue {
      case _ where value < 0.17 || (value < 0.25 && pixel.chroma < 0.125): .black
      case _ where value > 0.8 && saturation < 0.13: .white
      case _ where pixel.chroma < 0.16 && saturation < 0.4 && value <= 0.8: .grey
      case 14..<68 where value < 0.5: .brown
      case 14..<34 where value < 0.72: .brown
      case 14..<58 where saturation < 0.3: .beige
      case 14..<36: .orange
      case 36..<64: .yellow
      case 64..<170: .green
      case 170..<197: .teal
      case 197..<250: .blue
      case 250..<298: .purple
      case 298..<335: value < 0.62 ? .purple : .pink
      case _ where saturation < 0.68 && value < 0.72: .brown
      case 335..<346: value < 0.75 ? .red : .pink
      case 346...: saturation < 0.66 ? .pink : .red
      default: saturation < 0.5 ? .pink : .red
      }
  }
}

extension Color {
  fileprivate var luma: Float { 0.299 * red + 0.587 * green + 0.114 * blue }
  fileprivate var value: Float { max(red, green, blue) }
  fileprivate var chroma: Float { value - min(red, green, blue) }
  fileprivate var saturation: Float { value > 0 ? chroma / value : 0 }

  /// Degrees round the colour wheel, from red through green and blue.
  fileprivate var hue: Float {
    guard chroma > 0 else { return 0 }
    let sixths =
      switch value {
      case red: (green - blue) / chroma
      case green: 2 + (blue - red) / chroma
      default: 4 + (red - green) / chroma
      }
    return fraction(sixths / 6) * 360
  }
}
