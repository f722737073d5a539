import Foundation

/// An sRGB colour.
package struct Color: Hashable, Sendable, ExpressibleByIntegerLiteral {
  package let red: UInt8
  package let green: UInt8
  package let blue: UInt8

  package init(red: UInt8, green: UInt8, blue: UInt8) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  /// A colour written as `0xRRGGBB`.
  package init(integerLiteral hex: Int) {
    self.init(red: UInt8(hex >> 16), green: UInt8(hex >> 8 & 255), blue: UInt8(hex & 255))
  }

  /// From 0 to 255, as the eye sees it.
  var brightness: Int { (Int(red) * 54 + Int(green) * 183 + Int(blue) * 19) / 256 }

  /// The nearest of xterm's 6×6×6 colours and 24 greys. The first 16 vary between terminals.
  package var xtermIndex: Int {
    let channels = [Int(red), Int(green), Int(blue)]
    let steps = channels.map { $0 < 48 ? 0 : max(($0 - 35) / 40, 1) }
    let greyStep = min(max((channels.reduce(0, +) / 3 - 3) / 10, 0), 23)
    func error(_ levels: [Int]) -> Int {
      zip(channels, levels).reduce(0) { $0 + ($1.0 - $1.1) * ($1.0 - $1.1) }
    }
    let cubeError = error(steps.map { $0 == 0 ? 0 : 55 + 40 * $0 })
    let greyError = error(Array(repeating: 8 + 10 * greyStep, count: 3))
    return greyError < cubeError ? 232 + greyStep : 16 + steps.reduce(0) { $0 * 6 + $1 }
  }
}

/// How a cell looks.
package struct Style: Hashable, Sendable {
  package var foreground: Color
  package var background: Color
  package var isBold: Bool
  /// Marks the focus. Where there is no colour to show it, reverse video does.
  package var isHighlighted: Bool

  package init(
    _ foreground: Color, on background: Color, bold: Bool = false, highlighted: Bool = false
  ) {
    self.foreground = foreground
    self.background = background
    isBold = bold
    isHighlighted = highlighted
  }
}

/// How many colours a terminal shows.
package enum ColorDepth: Sendable {
  case monochrome
  case indexed
  case full

  /// Follows `NO_COLOR` and `COLORTERM`.
  package static let current: ColorDepth = .init(environment: ProcessInfo.processInfo.environment)

  private init(environment: [String: String]) {
    if environment["NO_COLOR"]?.isEmpty == false {
      self = .monochrome
    } else {
      self = ["truecolor", "24bit"].contains(environment["COLORTERM"]) ? .full : .indexed
    }
  }
}
