import ShopbellEvents
import TerminalKit

/// One screen of the store. A page knows no other page: it asks its navigator for a ``Route``.
@MainActor
protocol Page: AnyObject {
  var title: String { get }
  /// The keys that work here, each with what it does.
  var hints: [Hint] { get }
  /// What the page shows besides its focus, in words.
  var summary: [String] { get }
  /// What has the focus, in words.
  var focus: String { get }
  /// Whether the page floats over the one that opened it.
  var isOverlay: Bool { get }

  /// Returns the places that can be clicked.
  func draw(on canvas: inout Canvas, theme: Theme) -> [Target]
  /// Returns false to leave the key to the coordinator.
  func handle(_ key: Key) -> Bool
  /// One notch of the wheel.
  func scroll(by step: Int)
}

extension Page {
  func scroll(by step: Int) { _ = handle(step < 0 ? .up : .down) }
}

typealias Hint = (key: String, action: String)

/// A place that a page can ask to go.
enum Route {
  case gallery(title: String, filter: (Wallpaper) -> Bool)
  case results(of: String)
  case detail(Wallpaper)
  case save(Wallpaper, Wallpaper.Variant)
  case paywall(for: Wallpaper?)
  case prompt(String, submit: (String) -> Void)
  case search, account, refunds, testPanel, favourites, savedFiles, help

  /// The case alone, for a trace.
  var name: String { Mirror(reflecting: self).children.first?.label ?? "\(self)" }
}

/// What pages need from whoever shows them.
@MainActor
protocol Navigator: AnyObject {
  func open(_ route: Route)
  /// Closes the top page.
  func close()
  func announce(_ message: String)
  /// Runs slow work, and announces the sentence that it returns or the error that it throws.
  func perform(_ work: @escaping @MainActor () async throws -> String)
}

/// What every page is given. Its calls pass on their place, so that a trace names the page.
@MainActor
struct PageContext {
  let shop: Shop
  let previews: PreviewLoader
  let navigator: WeakDelegate<any Navigator>

  func open(_ route: Route, file: StaticString = #fileID, line: UInt = #line) {
    navigator.tell("open \(route.name)", file: file, line: line) { $0.open(route) }
  }

  func close(file: StaticString = #fileID, line: UInt = #line) {
    navigator.tell("close", file: file, line: line) { $0.close() }
  }

  func announce(_ message: String, file: StaticString = #fileID, line: UInt = #line) {
    navigator.tell("announce", file: file, line: line) { $0.announce(message) }
  }

  func perform(
    file: StaticString = #fileID, line: UInt = #line,
    _ work: @escaping @MainActor () async throws -> String
  ) {
    navigator.tell("perform", file: file, line: line) { $0.perform(work) }
  }

  /// A click outside a floating page closes it.
  func closeTargets(around frame: Rect, in canvas: Canvas, file: StaticString = #fileID) -> [Target]
  {
    [Target(area: canvas.bounds) { close(file: file) }, Target(area: frame) {}]
  }

  func toggleFavourite(_ wallpaper: Wallpaper) {
    perform { try shop.setFavourite(!shop.preferences.isFavourite(wallpaper), wallpaper) }
  }
}

extension Key {
  /// The arrow that h, j, k or l stands for, or else the key itself.
  var asArrow: Key { ["h": .left, "j": .down, "k": .up, "l": .right][self] ?? self }
}
