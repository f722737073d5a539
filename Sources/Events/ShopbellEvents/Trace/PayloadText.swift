/// Writes what an event holds, briefly, and in words that are the same on every run.
///
/// It never looks inside an object, whose state another thread may be changing, and whose
/// description may be an address.
struct PayloadText {
  private static let longestText: Int = 200
  /// How many more values may be written, so that a huge event costs no more than a large one.
  private var allowance: Int = 60

  /// One line for each field, or `nil` if there is nothing to tell.
  static func describing(_ payload: Any) -> String? {
    var writer = PayloadText()
    let mirror = Mirror(reflecting: payload)
    if type(of: payload) is AnyClass || payload is Void { return nil }
    guard mirror.displayStyle == .struct, !(payload is any CustomStringConvertible) else {
      return writer.text(of: payload)
    }
    return mirror.children.isEmpty ? nil : writer.parts(of: mirror).joined(separator: "\n")
  }

  private mutating func text(of value: Any) -> String {
    guard allowance > 0 else { return "…" }
    allowance -= 1
    if type(of: value) is AnyClass { return typeName(of: value) }
    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional:
      return mirror.children.first.map { text(of: $0.value) } ?? "nil"
    case .collection:
      return "[\(list(mirror))]"
    case .set, .dictionary:
      // Their order differs between runs, so they are written whole and sorted, or not at all.
      guard mirror.children.count <= 10 else { return "\(mirror.children.count) items" }
      return "[\(sortedParts(of: mirror).joined(separator: ", "))]"
    case .tuple:
      return "(\(list(mirror)))"
    default:
      return text(ofSingle: value, mirror)
    }
  }

  private mutating func text(ofSingle value: Any, _ mirror: Mirror) -> String {
    if let string = value as? any StringProtocol { return "\"\(Self.shortened(String(string)))\"" }
    if let value = value as? any CustomStringConvertible {
      return Self.shortened(value.description)
    }
    if mirror.displayStyle == .enum {
      guard let (name, content) = mirror.children.first else { return Self.shortened("\(value)") }
      let isTuple = Mirror(reflecting: content).displayStyle == .tuple
      return (name ?? "") + (isTuple ? text(of: content) : "(\(text(of: content)))")
    }
    let isOpaque = mirror.displayStyle == nil || value is ObjectIdentifier
    return typeName(of: value) + (isOpaque ? "" : "(\(list(mirror)))")
  }

  private mutating func list(_ mirror: Mirror) -> String {
    parts(of: mirror).joined(separator: ", ")
  }

  private mutating func parts(of mirror: Mirror) -> [String] {
    var parts: [String] = []
    for (label, value) in mirror.children {
      guard allowance > 0 else { return parts + ["…"] }
      // A tuple's unnamed elements are labelled ".0", ".1" and so on.
      let name = label.flatMap { $0.hasPrefix(".") ? nil : "\($0): " } ?? ""
      parts.append(name + text(of: value))
    }
    return parts
  }

  /// Each element gets an equal share of the allowance, so that their order makes no difference.
  private mutating func sortedParts(of mirror: Mirror) -> [String] {
    let share = allowance / max(1, mirror.children.count)
    let parts = mirror.children.map { element in
      var writer = PayloadText(allowance: share)
      defer { allowance -= share - writer.allowance }
      guard mirror.displayStyle == .dictionary else { return writer.text(of: element.value) }
      let pair = Mirror(reflecting: element.value).children
      return pair.map { writer.text(of: $0.value) }.joined(separator: ": ")
    }
    return parts.sorted()
  }

  private static func shortened(_ text: String) -> String {
    let start = text.prefix(longestText)
    return String(start).printable + (start.endIndex < text.endIndex ? "…" : "")
  }
}
