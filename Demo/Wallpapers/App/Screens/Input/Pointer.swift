import ShopbellEvents
import TerminalKit

/// A place that can be clicked.
struct Target {
  let area: Rect
  /// Tells a target from another that takes its place on the same page.
  var id: String = ""
  let act: @MainActor () -> Void

  func moved(down rows: Int) -> Target {
    let area = Rect(x: area.x, y: area.y + rows, width: area.width, height: area.height)
    return Target(area: area, id: id, act: act)
  }
}

/// Gives each click to what the latest frame drew in that place.
@MainActor
final class Pointer {
  private let coordinator: Coordinator
  private var targets: [Target] = []
  private weak var drawnPage: (any Page)?
  private weak var clickedPage: (any Page)?
  private var lastClick: (point: Point, id: String)?

  init(coordinator: Coordinator) {
    self.coordinator = coordinator
    let center = coordinator.context.shop.center
    center.observe(Clicked.self, owner: self) { $0.click(at: $1.point) }
    center.observe(KeyPressed.self, owner: self) { pointer, _ in pointer.lastClick = nil }
  }

  /// Later targets lie on top.
  func aim(at targets: [Target]) { (self.targets, drawnPage) = (targets, coordinator.top) }

  private func click(at point: Point) {
    let page = coordinator.top
    guard page === drawnPage, let target = targets.last(where: { $0.area.contains(point) })
    else { return }
    // The second half of a double click must not press what the first half brought up.
    if let last = lastClick, last.point.y == point.y, abs(last.point.x - point.x) <= 1,
      page.isOverlay, page !== clickedPage || target.id != last.id
    {
      return
    }
    (lastClick, clickedPage, targets) = ((point, target.id), page, [])
    coordinator.dismissNotice()
    coordinator.trace.scrollToEnd()
    target.act()
  }
}
