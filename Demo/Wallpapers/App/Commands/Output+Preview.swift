import CommandLineKit
import Foundation
import TerminalKit

extension Output {
  /// Prints pictures side by side, if a terminal that shows colour is watching.
  func preview(_ pictures: [any Picture], height: Int) async throws {
    let depth = ColorDepth(environment: ProcessInfo.processInfo.environment)
    let width = min(Terminal.size.width, 100) / max(pictures.count, 1) - 1
    guard isTerminal, depth != .monochrome, width > 0 else { return }
    var rows = [String](repeating: "", count: height)
    for picture in pictures {
      let canvas = try await picture.cells(Size(width: width, height: height), depth: depth)
      rows = zip(rows, Renderer(depth: depth).lines(for: canvas)).map { $0 + $1 + " " }
    }
    for row in rows { line(row) }
  }
}
