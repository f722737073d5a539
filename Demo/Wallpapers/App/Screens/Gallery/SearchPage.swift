import ShopbellEvents
import TerminalKit

/// A line to type in, above the wallpapers that match it so far.
@MainActor
final class SearchPage: Page {
  let title: String = "Search"
  let summary: [String] = []
  let isOverlay: Bool = false
  let hints: [Hint] = [("Enter", "done"), ("Esc", "cancel")]

  private let context: PageContext
  private let query: LiveValue<String>
  private var results: GalleryPage

  init(context: PageContext, clock: some Clock<Duration>) {
    self.context = context
    query = LiveValue("", center: context.shop.center, named: "query")
    results = GalleryPage(title: nil, context: context, select: \.wallpapers)
    query.dropFirst().debounce(for: .milliseconds(200), clock: clock).removeDuplicates()
      .observeAsync(owner: self, policy: .latestWins) { page, words in
        let found = await context.shop.catalog.search(words)
        try Task.checkCancellation()
        await page.show(found, for: words)
      }
  }

  var focus: String { query.value.isEmpty ? "Type, then press Enter." : query.value }

  func handle(_ key: Key) -> Bool {
    var words = query.value
    if words.edit(with: key) {
      query.value = words
    } else if key == .enter || key == .down {
      context.close()
      if !words.isEmpty { context.open(.results(of: words)) }
    } else {
      return false
    }
    return true
  }

  func scroll(by step: Int) { results.scroll(by: step) }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let field = canvas.dialog(title, in: Rect(width: canvas.size.width, height: 3), theme: theme)
    canvas.write(query.value.suffix(field.width - 1) + "▏", in: field, style: theme.strong)
    let area = Rect(y: 3, width: canvas.size.width, height: canvas.size.height - 3)
    var below = Canvas(size: area.size, style: theme.text)
    let tiles = results.draw(on: &below, theme: theme).map { $0.moved(down: area.y) }
    canvas.draw(below, at: area)
    return tiles + [Target(area: field.inset(x: -2, y: -1)) {}]
  }

  private func show(_ found: [Wallpaper], for words: String) {
    results = GalleryPage(searchingFor: words, context: context) { _ in found }
    context.announce("\(counted(found.count, "wallpaper")).")
  }
}
