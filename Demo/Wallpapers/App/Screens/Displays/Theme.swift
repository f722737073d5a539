import TerminalKit

/// The colours of everything but the pictures.
struct Theme {
  let name: String
  let background: Color
  let ink: Color
  let faint: Color
  let accent: Color
  var isLight: Bool = false

  static let all: [Theme] = [
    Theme(name: "midnight", background: 0x10121a, ink: 0xe6e8f0, faint: 0x8d93a8, accent: 0xffb86b),
    Theme(
      name: "paper", background: 0xf7f2e8, ink: 0x2b2620, faint: 0x6f6659, accent: 0xb23c1e,
      isLight: true),
    Theme(name: "forest", background: 0x0c1a16, ink: 0xe0efe4, faint: 0x86a596, accent: 0x7fe0a8),
  ]
  /// How the store's own sheet looks in every app.
  static let store: Theme = Theme(
    name: "store", background: 0xf2f2f7, ink: 0x111114, faint: 0x63636b, accent: 0x0a60d8,
    isLight: true)

  var traceInks: (event: Color, call: Color, value: Color) {
    isLight ? (0x0b6a9e, 0x8336b8, 0x1d7a3a) : (0x6cc7ff, 0xd3a6ff, 0x8fe388)
  }

  var text: Style { Style(ink, on: background) }
  var strong: Style { Style(ink, on: background, bold: true) }
  var muted: Style { Style(faint, on: background) }
  var heading: Style { Style(accent, on: background, bold: true) }
  var notice: Style { Style(accent, on: background) }
  var focused: Style { Style(background, on: accent, bold: true, highlighted: true) }
}

extension Preferences {
  var theme: Theme { Theme.all[themeIndex] }

  private var themeIndex: Int { Theme.all.firstIndex { $0.name == contents.value.theme } ?? 0 }

  func chooseNextTheme() throws -> String {
    let name = Theme.all[(themeIndex + 1) % Theme.all.count].name
    try update { $0.theme = name }
    return "The theme is \(name)."
  }
}
