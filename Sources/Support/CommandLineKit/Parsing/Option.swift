/// A `--flag`, or an `--option VALUE`.
package struct Option: Sendable {
  let name: String
  let placeholder: String?
  let help: String
  let isRepeatable: Bool

  /// An option that takes no value. Its name is written without dashes.
  package static func flag(_ name: String, _ help: String, repeatable: Bool = false) -> Option {
    Option(name: name, placeholder: nil, help: help, isRepeatable: repeatable)
  }

  /// An option that takes a value, which the help shows as `placeholder`.
  package static func value(
    _ name: String, _ placeholder: String, _ help: String, repeatable: Bool = false
  ) -> Option {
    Option(name: name, placeholder: placeholder, help: help, isRepeatable: repeatable)
  }

  static let help: Option = .flag("help", "Show this help")
  static let version: Option = .flag("version", "Show the version")

  var spelling: String { "--" + name }
  var label: String {
    spelling + (placeholder.map { " " + $0 } ?? "") + (isRepeatable ? "..." : "")
  }
}
