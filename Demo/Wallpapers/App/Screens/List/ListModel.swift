/// A list's items, search, cursor and selection.
struct ListModel {
  var items: [ListItem] = [] { didSet { refilter() } }
  var query: String = "" { didSet { refilter() } }
  /// The items that match the query, by section.
  private(set) var shown: [ListItem] = []
  /// Only ever items that are shown, so nothing out of sight can be deleted.
  private(set) var selected: Set<String> = []
  private var focus: Focus = Focus()

  var cursor: Int { focus.index }
  var current: ListItem? { shown.dropFirst(cursor).first }

  /// What an action applies to: the selection, or else the item under the cursor.
  var choice: Set<String> { selected.isEmpty ? Set(current.map { [$0.id] } ?? []) : selected }

  mutating func move(by step: Int) {
    focus.move(to: cursor + step)
  }

  mutating func toggle() {
    if let current { selected.formSymmetricDifference([current.id]) }
  }

  mutating func toggleAll() {
    selected = selected.count == shown.count ? [] : Set(shown.map(\.id))
  }

  private mutating func refilter() {
    shown = items.filter { "\($0.label) \($0.section) \($0.detail)".containsWords(of: query) }
      .sorted { ($0.section, $0.label) < ($1.section, $1.label) }
    selected.formIntersection(shown.map(\.id))
    focus.follow(in: shown.map(\.id))
  }
}
