import Foundation

/// A piece of HTML. A literal is taken as it is, and any text put into it is escaped.
struct Markup: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var html = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: String) { html += literal }
    mutating func appendInterpolation(_ markup: Markup) { html += markup.html }
    mutating func appendInterpolation(_ pieces: [Markup]) { html += pieces.map(\.html).joined() }
    mutating func appendInterpolation(_ number: Int) { html += String(number) }
    mutating func appendInterpolation(_ number: Double) { html += String(Int(number.rounded())) }

    mutating func appendInterpolation(_ text: some StringProtocol) {
      html += String(text).replacing("&", with: "&amp;").replacing("<", with: "&lt;")
        .replacing("\"", with: "&quot;")
    }

    /// Text in which backticks mark code.
    mutating func appendInterpolation(prose: String) {
      for (index, piece) in prose.components(separatedBy: "`").enumerated() {
        appendInterpolation(
          index.isMultiple(of: 2) ? "\(piece)" as Markup : "<code>\(piece)</code>")
      }
    }
  }

  let html: String

  init(stringLiteral html: String) { self.html = html }
  init(stringInterpolation: StringInterpolation) { html = stringInterpolation.html }
}
