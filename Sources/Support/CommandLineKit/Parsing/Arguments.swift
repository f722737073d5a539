/// A command's words, sorted into its operands and options.
struct Arguments: Sendable {
  private(set) var operands: [String: [String]] = [:]
  private(set) var options: [String: [String]] = [:]

  init(_ words: [String], _ operands: [Operand], _ options: [Option]) throws(UsageError) {
    var rest = words[...]
    var positional: [String] = []
    while let word = rest.popFirst() {
      if word == "--" {
        positional += rest
        break
      } else if word.isOption {
        try addOption(word, from: options, rest: &rest)
      } else {
        positional.append(word)
      }
    }
    try assign(positional[...], to: operands)
  }

  private mutating func addOption(
    _ word: String, from known: [Option], rest: inout ArraySlice<String>
  ) throws(UsageError) {
    let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
    let spelling = String(parts[0])
    guard let option = known.first(where: { $0.spelling == spelling }) else {
      throw UsageError(unknown: "option", spelling, known: (known + [.help]).map(\.spelling))
    }

    var value = parts.dropFirst().first.map(String.init)
    if let placeholder = option.placeholder {
      // In `--out --json` the value was forgotten. `--out=--json` names such a file.
      if value == nil, rest.first?.hasPrefix("--") == false { value = rest.popFirst() }
      guard value?.isEmpty == false else {
        throw UsageError("\(spelling) needs a value, as in \(spelling) \(placeholder)")
      }
      guard option.isRepeatable || options[option.name] == nil else {
        throw UsageError("\(spelling) was given more than once")
      }
    } else if value != nil {
      throw UsageError("\(spelling) takes no value")
    }
    options[option.name, default: []].append(value ?? "")
  }

  private mutating func assign(_ words: ArraySlice<String>, to declared: [Operand])
    throws(UsageError)
  {
    var words = words
    for operand in declared {
      let taken = operand.isRepeated ? words : words.prefix(1)
      if taken.isEmpty && operand.isRequired { throw UsageError("missing \(operand.name)") }
      operands[operand.name] = Array(taken)
      words.removeFirst(taken.count)
    }
    if let extra = words.first { throw UsageError("unexpected argument \(extra.quoted)") }
  }
}

extension String {
  /// A lone dash is standard input, and a negative number is an operand.
  var isOption: Bool { first == "-" && dropFirst().first?.isNumber == false }
}
