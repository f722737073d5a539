/// A picture as a pure function from position to colour. Each generator is one of these.
protocol Painting: Sendable {
  init(in frame: Frame, palette: Palette, dice: inout Dice)
  func ink(at point: Point) -> Ink
}
