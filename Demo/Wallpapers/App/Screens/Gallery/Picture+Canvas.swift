import TerminalKit
import WallpaperArt

extension Picture {
  /// The picture for a terminal, made off the main thread. With no `graphics`, it is in blocks.
  func canvas(_ size: Size, in graphics: Graphics?) async throws -> Canvas {
    let cell = graphics?.cellSize ?? Canvas.pixelsPerCell
    let pixels = PixelSize(width: size.width * cell.width, height: size.height * cell.height)
    if graphics != nil, !pixels.isWithinLimits { return try await canvas(size, in: nil) }
    let bitmap = try await preview(pixels)
    return try await onWorkerThread {
      guard let graphics else { return Canvas(size: size, pixels: bitmap.bytes, depth: .current) }
      return Canvas(
        try Image(size: size, pixels: bitmap.bytes, graphics: graphics) { try PNG.encode(bitmap) })
    }
  }

  /// What stands in until the picture has loaded, or when it cannot.
  func blur(_ size: Size, saying words: String = "") -> Canvas {
    var canvas =
      blurHash.map { $0.bitmap(PixelSize(width: size.width, height: size.height)) }
      .map { Canvas(size: size, cellColors: $0.bytes, depth: .current) }
      ?? Canvas(size: size, style: Style(0x505050, on: 0x505050))
    let middle = canvas.bounds.row(size.height / 2)
    canvas.write(words, in: middle, style: Style(0xffffff, on: 0x303030), aligned: .center)
    return canvas
  }
}
