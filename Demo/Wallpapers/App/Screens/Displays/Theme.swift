import ShopbellEvents
import TerminalKit

/// The colours of everything but the pictures.
struct Theme {
  let name: String
  let background: Color
  let ink: Color
  let faint: Color
  let accent: Color

  static let all: [Theme] = [
    Theme(name: "midnight", background: 0x10121a, ink: 0xe6e8f0, faint: 0x8d93a8, accent: 0xffb86b),
    Theme(name: "paper", background: 0xf7f2e8, ink: 0x2b2620, faint: 0x6f6659, accent: 0xb23c1e),
    Theme(name: "forest", background: 0x0c1a16, ink: 0xe0efe4, faint: 0x86a596, accent: 0x7fe0a8),
  ]
  /// How the store's own sheet looks in every app.
  static let store: Theme = Theme(
    name: "store", background: 0xf2f2f7, ink: 0x111114, faint: 0x63636b, accent: 0x0a60d8)

  var text: Style { Style(ink, on: background) }
  var strong: Style { Style(ink, on: background, bold: true) }
  var muted: Style { Style(faint, on: background) }
  var heading: Style { Style(accent, on: background, bold: true) }
  var notice: Style { Style(accent, on: background) }
  var focused: Style { Style(background, on: accent, bold: true, highlighted: true) }
}

/// The colours on screen changed.
struct ThemeChanged: MainActorEvent {
  let name: String
}

/// Knows which theme is on show.
@MainActor
final class ThemeKeeper {
  private let preferences: Preferences
  private let center: EventCenter
  private var standIn: Theme? {
    didSet { center.post(ThemeChanged(name: current.name), from: self) }
  }

  init(preferences: Preferences, center: EventCenter) {
    self.preferences = preferences
    self.center = center
  }

  var current: Theme { standIn ?? Theme.all[chosenIndex] }

  private var chosenIndex: Int {
    Theme.all.firstIndex { $0.name == preferences.contents.theme } ?? 0
  }

  func chooseNext() throws -> String {
    let name = Theme.all[(chosenIndex + 1) % Theme.all.count].name
    try preferences.update { $0.theme = name }
    center.post(ThemeChanged(name: name), from: self)
    return "The theme is \(name)."
  }

  /// Shows the store's colours for as long as `body` runs.
  func setAside<Value>(while body: @MainActor () async -> Value) async -> Value {
    standIn = .store
    defer { standIn = nil }
    return await body()
  }
}
