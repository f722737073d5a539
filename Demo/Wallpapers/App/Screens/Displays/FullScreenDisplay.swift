import CommandLineKit
import TerminalKit

/// Draws the pages between a header and a footer.
@MainActor
struct FullScreenDisplay: Display {
  private static let smallest: Size = Size(width: 40, height: 12)

  private let output: Output
  private var renderer: Renderer

  init(output: Output, depth: ColorDepth) {
    self.output = output
    renderer = Renderer(depth: depth)
  }

  mutating func invalidate() { renderer.invalidate() }

  mutating func show(_ coordinator: Coordinator, news: [String]) {
    let theme = coordinator.themes.current
    var canvas = Canvas(size: Terminal.size, style: theme.text)
    if canvas.size.width < Self.smallest.width || canvas.size.height < Self.smallest.height {
      canvas.write("Enlarge the window, or q quits.", in: canvas.bounds, style: theme.text)
    } else {
      drawPages(of: coordinator, on: &canvas, theme: theme)
      drawHeader(of: coordinator, on: &canvas, theme: theme)
      drawFooter(of: coordinator, on: &canvas, theme: theme)
    }
    output.write(renderer.frame(for: canvas))
    output.flush()
    coordinator.context.previews.loadWhatWasDrawn()
  }

  private func drawPages(of coordinator: Coordinator, on canvas: inout Canvas, theme: Theme) {
    let area = Rect(y: 1, width: canvas.size.width, height: canvas.size.height - 3)
    var body = Canvas(size: area.size, style: theme.text)
    coordinator.pages.last { !$0.isOverlay }?.draw(on: &body, theme: theme)
    if let top = coordinator.pages.last, top.isOverlay { top.draw(on: &body, theme: theme) }
    canvas.draw(body, at: area)
  }

  private func drawHeader(of coordinator: Coordinator, on canvas: inout Canvas, theme: Theme) {
    let row = canvas.bounds.row(0).inset(x: 1)
    let standing = coordinator.context.shop.account.standing
    let trail = coordinator.pages.filter { !$0.isOverlay }.suffix(2).map(\.title)
    canvas.write(standing, in: row, style: theme.muted, aligned: .right)
    let room = Rect(x: row.x, width: row.width - standing.displayWidth - 2, height: 1)
    canvas.write(trail.joined(separator: " › "), in: room, style: theme.heading)
  }

  private func drawFooter(of coordinator: Coordinator, on canvas: inout Canvas, theme: Theme) {
    let bottom = canvas.bounds.inset(x: 1).row(canvas.size.height - 1)
    // A long message grows upwards, over the page.
    let lines = (coordinator.notice?.terminalSafe.wrapped(to: bottom.width) ?? []).prefix(5)
    for (index, line) in lines.enumerated() {
      let row = bottom.row(index - lines.count)
      canvas.fill(row.inset(x: -1), style: theme.notice)
      canvas.write(line, in: row, style: theme.notice)
    }
    if lines.isEmpty { canvas.write(Shop.disclaimer, in: bottom.row(-1), style: theme.muted) }

    var x = bottom.x
    for (key, action) in coordinator.pages.last?.hints ?? [] {
      let width = key.displayWidth + 1 + action.displayWidth
      guard x + width <= bottom.maxX else { break }
      let place = Rect(x: x, y: bottom.y, width: width, height: 1)
      canvas.write(key, in: place, style: theme.heading)
      canvas.write(action, in: place, style: theme.text, aligned: .right)
      x += width + 2
    }
  }
}
