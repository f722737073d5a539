import CommandLineKit
import TerminalKit

extension Invocation {
  /// What `--pictures` asks for. With no colour, real pictures come only when asked for by name.
  func pictureMode() throws(UsageError) -> PictureMode {
    let mode = try value("pictures", expecting: "auto, kitty, sixel or cells", PictureMode.init)
    return mode ?? (ColorDepth.current == .monochrome ? .cells : .auto)
  }

  /// Prints pictures side by side, if a terminal that shows colour is watching.
  func preview(_ pictures: [any Picture], height: Int) async throws {
    let (mode, window) = (try pictureMode(), Terminal.size)
    let width = min(window.width, 100) / max(pictures.count, 1) - 1
    let size = Size(width: width, height: min(height, window.height - 1))
    guard output.isTerminal, mode != .cells || ColorDepth.current != .monochrome, width > 0,
      size.height > 0
    else { return }
    let answers = mode == .cells ? TerminalAnswers() : Terminal.ask(through: output.write)
    let graphics = answers.graphics(for: mode, reportedCell: Terminal.cellSize)
    var canvases: [Canvas] = []
    for picture in pictures { canvases.append(try await picture.canvas(size, in: graphics)) }
    output.write(Renderer(depth: .current).inline(sideBySide: canvases))
  }
}
