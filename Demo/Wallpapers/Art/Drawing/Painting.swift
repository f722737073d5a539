/// A picture as a pure function from position to colour. Each generator is one of these.
protocol Painting: Sendable {
  init(in frame: Frame, palette: Palette, random: inout SeededRandom)
  func color(at point: Point) -> Color
}
