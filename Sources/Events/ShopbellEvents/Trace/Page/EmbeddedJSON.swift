/// JSON that is safe inside a page's `<script>` element, because it never holds a `<`.
enum EmbeddedJSON {
  case number(Int)
  case string(String)
  case array([EmbeddedJSON])
  /// Members that are `nil` are left out.
  case object(KeyValuePairs<String, EmbeddedJSON?>)

  var text: String {
    switch self {
    case .number(let number): String(number)
    case .string(let string): Self.quoted(string)
    case .array(let elements): "[\(elements.map(\.text).joined(separator: ",\n"))]"
    case .object(let members): "{\(members.compactMap(Self.member).joined(separator: ","))}"
    }
  }

  private static func member(key: String, value: EmbeddedJSON?) -> String? {
    value.map { "\(quoted(key)):\($0.text)" }
  }

  private static func quoted(_ string: String) -> String {
    var text = "\""
    for scalar in string.unicodeScalars {
      switch scalar {
      case "\0"..<" ", "\"", "\\", "<":
        text += (scalar.value < 16 ? "\\u000" : "\\u00") + String(scalar.value, radix: 16)
      default:
        text.unicodeScalars.append(scalar)
      }
    }
    return text + "\""
  }
}
