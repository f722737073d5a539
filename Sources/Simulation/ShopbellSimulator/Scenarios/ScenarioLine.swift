import TextKit

/// The words of one scenario line, which a verb's parser takes from the front.
struct ScenarioLine {
  /// What is wrong with a line.
  struct Mistake: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
  }

  /// Word processors turn straight quotes into curly ones, so both kinds count.
  private static let quotes: Set<Unicode.Scalar> = ["\"", "“", "”", "„"]

  /// Words that people reach for, and the verb that does the job.
  private static let synonyms: [String: String] = [
    "subscribe": "buy", "purchase": "buy", "upgrade": "buy", "downgrade": "buy", "wait": "advance",
    "sleep": "advance", "unsubscribe": "cancel", "relaunch": "launch", "assert": "expect",
  ]

  var words: ArraySlice<String>
  let catalog: Catalog

  var wordsLeft: Int { words.count }

  /// Splits text into words, up to any comment. Within quotes, a backslash keeps what follows it.
  static func split(_ text: some StringProtocol) throws(Mistake) -> ArraySlice<String> {
    var words: ArraySlice<String> = []
    var word: String?
    var isQuoted = false
    var scalars = text.unicodeScalars.makeIterator()
    while let scalar = scalars.next() {
      if Self.quotes.contains(scalar) {
        isQuoted.toggle()
        word = word ?? ""
      } else if isQuoted {
        word?.unicodeScalars.append(scalar == "\\" ? scalars.next() ?? scalar : scalar)
      } else if scalar.properties.isWhitespace || scalar == "\u{FEFF}" {
        if let finished = word.take() { words.append(finished) }
      } else if scalar == "#" && word == nil {
        break
      } else {
        if word == nil { word = "" }
        word?.unicodeScalars.append(scalar)
      }
    }
    guard !isQuoted else { throw Mistake("a quote is never closed") }
    return words + [word].compactMap { $0 }
  }

  /// A word as it must be written to be read back the same.
  static func quote(_ word: String) -> String {
    let scalars = word.unicodeScalars
    let needsQuotes =
      word.isEmpty || scalars.first == "#"
      || scalars.contains { $0.properties.isWhitespace || quotes.contains($0) || $0 == "\u{FEFF}" }
    guard needsQuotes else { return word }
    let escaped = scalars.map { quotes.contains($0) || $0 == "\\" ? "\\\($0)" : "\($0)" }
    return "\"\(escaped.joined())\""
  }

  /// Reads a verb and all its arguments.
  mutating func action() throws -> StoreAction {
    let name = try word("a verb")
    guard let verb = Verb.byName[name.lowercased()] else {
      let likely =
        Self.synonyms[name.lowercased()]
        ?? nearest(to: name.lowercased(), in: Verb.byName.keys.sorted())
      let hint =
        likely.map { "did you mean \($0.quoted)?" } ?? "shopbell run --help lists the verbs"
      throw Mistake("unknown verb \(name.quoted); \(hint)")
    }
    guard verb.name != "expect-refusal" || words.first?.lowercased() != verb.name else {
      throw Mistake("expect-refusal cannot be nested")
    }
    let action = try verb.parse(&self)
    if let extra = words.first {
      let usage = verb.forms.map(\.usage).joined(separator: ", or ")
      throw Mistake("did not expect \(extra.quoted); write: \(usage)")
    }
    return action
  }

  mutating func word(_ what: String) throws -> String {
    guard let word = words.popFirst() else { throw Mistake("\(what) is missing at the end") }
    return word
  }

  /// Takes a bare word, wherever it stands, and answers whether it was there.
  mutating func flag(_ name: String) -> Bool {
    words.lastIndex { $0.lowercased() == name }.map { words.remove(at: $0) } != nil
  }

  /// Takes `name=value`, wherever it stands.
  mutating func option(_ name: String) -> String? {
    let place = words.firstIndex { $0.lowercased().hasPrefix(name + "=") }
    return place.map { String(words.remove(at: $0).dropFirst(name.count + 1)) }
  }

  /// Takes `name=value`, and reads the value as `read` would read a word.
  mutating func option<Value>(_ name: String, _ read: (inout ScenarioLine) throws -> Value) rethrows
    -> Value?
  {
    guard let value = option(name) else { return nil }
    var line = ScenarioLine(words: [value], catalog: catalog)
    return try read(&line)
  }
}
