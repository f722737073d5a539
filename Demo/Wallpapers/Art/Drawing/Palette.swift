/// A ramp of colours from darkest to lightest.
package struct Palette: Sendable {
  package let name: String
  let stops: [Color]

  private init(_ name: String, _ colors: Int...) {
    self.name = name
    stops = colors.map(Color.init(hex:))
  }

  /// The colour at `tone`, from 0 (darkest) to 1 (lightest).
  ///
  /// A spline runs through the stops, because straight segments show a line at each one.
  subscript(tone: Float) -> Color {
    let last = stops.count - 1
    let position = clamp(tone) * Float(last)
    let index = position < Float(last) ? Int(position) : last - 1
    let t = position - Float(index)
    let (a, b) = (stops[index > 0 ? index - 1 : 0], stops[index])
    let (c, d) = (stops[index + 1], stops[index + 1 < last ? index + 2 : last])
    return Color(
      Self.catmullRom(a.red, b.red, c.red, d.red, t),
      Self.catmullRom(a.green, b.green, c.green, d.green, t),
      Self.catmullRom(a.blue, b.blue, c.blue, d.blue, t))
  }

  private static func catmullRom(_ a: Float, _ b: Float, _ c: Float, _ d: Float, _ t: Float)
    -> Float
  {
    let cubic: Float = 3 * (b - c) + d - a
    let square: Float = 2 * a - 5 * b + 4 * c - d
    return b + 0.5 * t * (c - a + t * (square + t * cubic))
  }
}

extension Palette {
  static let dusk: Self = Self("Dusk", 0x120a2e, 0x3b1c5c, 0x8c2f73, 0xe8566c, 0xffa26b, 0xffe9b8)
  static let reef: Self = Self("Reef", 0x031326, 0x06395b, 0x0a7488, 0x2bb8ad, 0xa5e8cf, 0xf6fbe6)
  static let ember: Self = Self("Ember", 0x14060e, 0x4a0f22, 0xa11f28, 0xea5a1e, 0xffab3d, 0xfff0c2)
  static let moss: Self = Self("Moss", 0x061512, 0x10382f, 0x276b52, 0x72a56c, 0xd2d897, 0xfdf4d6)
  static let ice: Self = Self("Ice", 0x080f2b, 0x1a3170, 0x3868c0, 0x7fb0ec, 0xcfdff8, 0xfff3ea)
  static let neon: Self = Self("Neon", 0x090420, 0x271072, 0x6a24d6, 0xd63fd2, 0xff8fb1, 0xffe9d9)
  static let clay: Self = Self("Clay", 0x26142a, 0x642c3a, 0xb4553a, 0xe39158, 0xf6c78c, 0xfdf1d8)
  static let slate: Self = Self("Slate", 0x07080c, 0x181c26, 0x343c4e, 0x69758e, 0xb4bdcf, 0xf3f4f8)
  static let candy: Self = Self("Candy", 0x27235e, 0x5e54b8, 0xb878d0, 0xff9fb2, 0xffd3ab, 0xfff8e8)
  static let polar: Self = Self("Polar", 0x030818, 0x171a5e, 0x3a4cb0, 0x15a8b8, 0x4ef0a0, 0xe8ffd4)
  static let gold: Self = Self("Gold", 0x06080f, 0x151c30, 0x4a3e40, 0xad7a3c, 0xeec368, 0xfff6d6)
  static let bay: Self = Self("Bay", 0x0c1c38, 0x174f74, 0x4c8c9c, 0xe79a80, 0xfcc98e, 0xfff3d4)
  static let print: Self = Self("Print", 0x14213d, 0x1b6b7a, 0xe4572e, 0xf3a712, 0xeab8a4, 0xf6ecd9)
}
