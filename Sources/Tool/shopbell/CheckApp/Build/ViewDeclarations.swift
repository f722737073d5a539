/// The SwiftUI views in an app's files. Nothing stands in for them, so the copies leave them out.
///
/// Code that needs one then fails to compile, so what does compile means what it did.
struct ViewDeclarations {
  private static let protocols: String =
    "View|ViewModifier|PreviewProvider|PreferenceKey|Shape|ToolbarContent|(?:Button|Label|Toggle|ProductView)Style"
    + "|(?:UI|NS)View(?:Controller)?Representable"
  private static let type: String = #"(?:struct|extension)\s+([\w.]++)[^{}]*\b(?:\#(protocols))\b"#
  private static let member: String =
    #"(?:func\s+\w+\b[^{}]*->|var\s+\w+\s*:)\s*some\s+(?:\#(protocols))\b"#

  private let head: String

  /// A view may be extended in another file than its own, so this needs them all.
  init(in texts: [SwiftText]) {
    let types = texts.filter(Self.usesSwiftUI).flatMap { $0.declarations(headed: Self.type) }
    let extended = ([Self.protocols] + types.map { $0.groups[0] }).joined(separator: "|")
    head = #"\#(Self.type)|\#(Self.member)|extension\s+(?:\#(extended))(?![\w.])|#Preview\b"#
  }

  func matches(in text: SwiftText) -> [SwiftText.Match] {
    Self.usesSwiftUI(text) ? text.declarations(headed: head) : []
  }

  /// Elsewhere `View` may be a protocol of the app's own.
  private static func usesSwiftUI(_ text: SwiftText) -> Bool {
    text.importedModules.contains("SwiftUI")
  }
}
