import CommandLineKit
import TerminalKit

/// Draws the pages and the trace pane between a header and a footer.
@MainActor
final class FullScreenDisplay: Display {
  private static let smallest: Size = Size(width: 40, height: 12)

  private let coordinator: Coordinator
  private let pictures: PictureMode
  private let output: Output
  private let pointer: Pointer
  private var renderer: Renderer = Renderer(depth: .current)

  init(_ coordinator: Coordinator, pictures: PictureMode, output: Output) {
    self.coordinator = coordinator
    self.pictures = pictures
    self.output = output
    pointer = Pointer(coordinator: coordinator)
    adopt(TerminalAnswers())
  }

  func receive(_ input: Terminal.Input) {
    switch input {
    case .invalidated:
      // The font may have changed too. Nothing waits for the answers, which come as input.
      if pictures != .cells { output.write(TerminalAnswers.questions) }
      renderer.invalidate()
    case .answered(let answers):
      adopt(answers)
    case .wheel(let point, let step) where areas(in: Terminal.size).trace?.contains(point) == true:
      coordinator.trace.scroll(by: step * 3)
    case .wheel(_, let step):
      coordinator.top.scroll(by: step)
    case .key, .click, .closed:
      break
    }
  }

  func show() {
    _ = coordinator.takeNews()
    let theme = coordinator.theme
    var canvas = Canvas(size: Terminal.size, style: theme.text)
    coordinator.context.previews.beginFrame()
    if canvas.size.width < Self.smallest.width || canvas.size.height < Self.smallest.height {
      canvas.write("Enlarge the window, or q quits.", in: canvas.bounds, style: theme.text)
      pointer.aim(at: [])
    } else {
      let (pages, trace) = areas(in: canvas.size)
      let targets = drawPages(in: pages, on: &canvas, theme: theme)
      if let trace { coordinator.trace.draw(in: trace, on: &canvas, theme: theme) }
      drawHeader(on: &canvas, theme: theme)
      drawNotice(isTraceHidden: coordinator.trace.isOpen && trace == nil, on: &canvas, theme: theme)
      pointer.aim(at: targets + drawHints(on: &canvas, theme: theme))
    }
    output.write(renderer.frame(for: canvas))
    output.flush()
  }

  private func adopt(_ answers: TerminalAnswers) {
    coordinator.context.previews.graphics = answers.graphics(
      for: pictures, reportedCell: Terminal.cellSize)
  }

  /// The trace goes beside the pages, or below them in a narrow window.
  private func areas(in window: Size) -> (pages: Rect, trace: Rect?) {
    let body = Rect(y: 1, width: window.width, height: window.height - 3)
    guard coordinator.trace.isOpen else { return (body, nil) }
    let width = body.width - min(max(body.width / 3, Self.smallest.width), 62)
    if width >= Self.smallest.width {
      let trace = Rect(x: width, y: 1, width: body.width - width, height: body.height)
      return (Rect(y: 1, width: width, height: body.height), trace)
    }
    let pages = Rect(y: 1, width: body.width, height: max(body.height / 2, Self.smallest.height))
    let trace = Rect(y: pages.maxY, width: body.width, height: body.height - pages.height)
    return trace.height < 4 ? (body, nil) : (pages, trace)
  }

  private func drawPages(in area: Rect, on canvas: inout Canvas, theme: Theme) -> [Target] {
    var body = Canvas(size: area.size, style: theme.text)
    var targets = coordinator.pages.last { !$0.isOverlay }?.draw(on: &body, theme: theme) ?? []
    if coordinator.top.isOverlay { targets = coordinator.top.draw(on: &body, theme: theme) }
    canvas.draw(body, at: area)
    // A tile that is half scrolled away reaches past the pages' area.
    let outside = [canvas.bounds.row(0), Rect(y: area.maxY, width: area.width, height: .max / 2)]
    return targets.map { $0.moved(down: area.y) } + outside.map { Target(area: $0) {} }
  }

  private func drawHeader(on canvas: inout Canvas, theme: Theme) {
    let row = canvas.bounds.row(0).inset(x: 1)
    let standing = coordinator.context.shop.account.standing
    let trail = coordinator.pages.filter { !$0.isOverlay }.suffix(2).map(\.title)
    canvas.write(standing, in: row, style: theme.muted, aligned: .right)
    let room = Rect(x: row.x, width: row.width - standing.displayWidth - 2, height: 1)
    canvas.write(trail.joined(separator: " › "), in: room, style: theme.heading)
  }

  private func drawNotice(isTraceHidden: Bool, on canvas: inout Canvas, theme: Theme) {
    let bottom = canvas.bounds.inset(x: 1).row(canvas.size.height - 1)
    let notice = coordinator.notice ?? (isTraceHidden ? "Enlarge the window for the trace." : nil)
    // A long message grows upwards, over the page.
    let lines = (notice?.terminalSafe.wrapped(to: bottom.width) ?? []).prefix(5)
    for (index, line) in lines.enumerated() {
      let row = bottom.row(index - lines.count)
      canvas.fill(row.inset(x: -1), style: theme.notice)
      canvas.write(line, in: row, style: theme.notice)
    }
    if lines.isEmpty { canvas.write(Shop.disclaimer, in: bottom.row(-1), style: theme.muted) }
  }

  /// A click on a hint presses its key.
  private func drawHints(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let bottom = canvas.bounds.inset(x: 1).row(canvas.size.height - 1)
    var (x, targets) = (bottom.x, [Target]())
    for (name, action) in coordinator.top.hints {
      let width = name.displayWidth + 1 + action.displayWidth
      guard x + width <= bottom.maxX else { break }
      let place = Rect(x: x, y: bottom.y, width: width, height: 1)
      canvas.write(name, in: place, style: theme.heading)
      canvas.write(action, in: place, style: theme.text, aligned: .right)
      x += width + 2
      let keys = [.enter, .escape, .tab, " "] + name.map(Key.character)
      guard let key = keys.first(where: { $0.name == name }) else { continue }
      targets.append(Target(area: place) { [coordinator] in coordinator.press(key) })
    }
    return targets
  }
}
