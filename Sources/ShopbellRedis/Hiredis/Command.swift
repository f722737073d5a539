import Foundation

/// The words of a Redis command. Each is sent with its length, so no text can become syntax.
struct Command: ExpressibleByArrayLiteral {
  private var bytes: [UInt8] = []
  private var lengths: [Int] = []

  init(arrayLiteral words: any CustomStringConvertible...) {
    for word in words { append(word.description) }
  }

  /// A call of a Lua script, which Redis runs in one step.
  init(script: String, keys: [String], _ arguments: any CustomStringConvertible...) {
    for word in ["EVAL", script, "\(keys.count)"] + keys { append(word) }
    for word in arguments { append(word.description) }
  }

  mutating func append(_ word: String) {
    bytes.append(contentsOf: word.utf8)
    lengths.append(word.utf8.count)
  }

  mutating func append(_ word: Data) {
    word.withUnsafeBytes { bytes.append(contentsOf: $0) }
    lengths.append(word.count)
  }

  /// Lends the words in the form that hiredis takes.
  func withArguments<Result>(
    _ body: (Int32, UnsafeMutablePointer<UnsafePointer<CChar>?>, [Int]) -> Result
  ) -> Result {
    bytes.withUnsafeBytes { bytes in
      var next = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
      var starts = lengths.map { length in
        defer { next = next?.advanced(by: length) }
        return next
      }
      return body(Int32(lengths.count), &starts, lengths)
    }
  }
}
