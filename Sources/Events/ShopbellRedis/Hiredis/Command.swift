/// A Redis command. Each word is sent with its length, so no text can become syntax.
///
/// It is kept in Redis's wire form, because hiredis would format each of a batch's commands afresh.
struct Command: ExpressibleByArrayLiteral {
  private var words: [UInt8] = []
  private var wordCount = 0

  init(arrayLiteral words: any CustomStringConvertible...) {
    for word in words { append(word.description) }
  }

  /// A call of a Lua script, which Redis runs in one step.
  init(script: String, keys: [String], _ arguments: any CustomStringConvertible...) {
    for word in ["EVAL", script, "\(keys.count)"] + keys { append(word) }
    for word in arguments { append(word.description) }
  }

  mutating func append(_ word: String) { append(word.utf8) }

  mutating func append(_ word: some Collection<UInt8>) {
    words.appendWord(word)
    wordCount += 1
  }

  /// - Parameter more: How many words the caller will write after these.
  func write(to output: inout [UInt8], followedBy more: Int = 0) {
    output.appendLine("*", wordCount + more)
    output += words
  }
}

extension [UInt8] {
  mutating func appendWord(_ word: some Collection<UInt8>) {
    appendLine("$", word.count)
    append(contentsOf: word)
    endLine()
  }

  mutating func appendDigits(of number: Int) {
    if number >= 10 { appendDigits(of: number / 10) }
    append(UInt8(ascii: "0") + UInt8(number % 10))
  }

  fileprivate mutating func appendLine(_ kind: Unicode.Scalar, _ count: Int) {
    append(UInt8(ascii: kind))
    appendDigits(of: count)
    endLine()
  }

  fileprivate mutating func endLine() {
    append(UInt8(ascii: "\r"))
    append(UInt8(ascii: "\n"))
  }
}
