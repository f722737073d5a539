import Foundation

extension Output {
  /// Prints indented JSON. Keys are sorted and dates are Unix milliseconds, so that equal values
  /// give equal bytes.
  package func json(_ value: some Encodable) throws {
    line(try Self.encode(value, layout: .prettyPrinted))
  }

  /// Prints JSON like `json(_:)`, but on one line.
  package func jsonLine(_ value: some Encodable) throws {
    line(try Self.encode(value, layout: []))
  }

  private static func encode(
    _ value: some Encodable, layout: JSONEncoder.OutputFormatting
  ) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = layout.union([.sortedKeys, .withoutEscapingSlashes])
    encoder.dateEncodingStrategy = .custom { date, encoder in
      try (date.timeIntervalSince1970 * 1000).rounded().encode(to: encoder)
    }
    // JSON lets DEL, C1 and direction controls through, and terminals act on them.
    return String(decoding: try encoder.encode(value), as: UTF8.self).replacingControls { scalar in
      let digits = String(scalar.value, radix: 16)
      return scalar == "\n" ? "\n" : #"\u"# + ("000" + digits).suffix(4)
    }
  }
}
