/// Writes a trace in Mermaid's language for sequence diagrams.
struct MermaidDiagram {
  private var participants: [String] = []
  private var steps: [String] = []

  init(_ entries: [EventTrace.Entry]) {
    for entry in entries where entry.isDrawn { add(entry) }
  }

  var text: String {
    let declarations = participants.enumerated().map {
      "participant p\($0.offset + 1) as \(Self.escaped($0.element))"
    }
    return (["sequenceDiagram"] + (declarations + steps).map { "  " + $0 }).joined(separator: "\n")
  }

  private mutating func add(_ entry: EventTrace.Entry) {
    let sender = identifier(for: entry.sender)
    let words = Self.escaped(entry.title + (entry.remark.map { " (\($0))" } ?? ""))
    let receiver = entry.receiver.map { identifier(for: $0) } ?? sender
    switch entry.shape {
    case .call: steps.append("\(sender)->>\(receiver): \(words)")
    case .reply: steps.append("\(receiver)-->>\(sender): \(Self.escaped(entry.answer ?? ""))")
    case .lost: steps.append("\(sender)-x\(receiver): \(words)")
    case .note: steps.append("Note over \(receiver): \(words)")
    }
  }

  /// Names are never used as identifiers, since one such as `end` would be read as a keyword.
  private mutating func identifier(for name: String) -> String {
    if let index = participants.firstIndex(of: name) { return "p\(index + 1)" }
    participants.append(name)
    return "p\(participants.count)"
  }

  /// Writes as a numbered entity whatever Mermaid or HTML might act on.
  private static func escaped(_ text: String) -> String {
    let scalars = text.printable.unicodeScalars.map { scalar in
      "#;:<>&%\"`$\\{}".unicodeScalars.contains(scalar) ? "#\(scalar.value);" : String(scalar)
    }
    return text.printable.allSatisfy(\.isWhitespace) ? "#32;" : scalars.joined()
  }
}
