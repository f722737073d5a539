import Foundation

/// JSON from strangers, read within limits and with errors that name the key.
package enum PayloadJSON {
  private static let decoder = JSONDecoder()

  /// Equal values give equal bytes.
  package static func encode(_ value: some Encodable) -> Data {
    if let json = try? (value as? any WireRecord)?.plainJSON() { return json }
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    do {
      return try encoder.encode(value)
    } catch {
      preconditionFailure("Payloads hold only strings, integers and booleans: \(error)")
    }
  }

  package static func decode<Payload: SignedPayload>(
    _ type: Payload.Type, from json: Data
  ) throws(VerificationFailure) -> Payload {
    if let payload = try? (type as? any WireRecord.Type)?.init(plainJSON: json) as? Payload {
      return payload
    }
    do {
      return try decode(type, from: json, named: "the payload")
    } catch {
      guard error.code == .malformed, let keys = try? decoder.decode(Keys.self, from: json),
        let kind = PayloadKind(keys: keys.names), kind != Payload.kind
      else { throw error }
      throw Payload.kind.mismatch(found: kind)
    }
  }

  package static func decode<Value: Decodable>(
    _ type: Value.Type, from json: Data, named name: String
  ) throws(VerificationFailure) -> Value {
    try checkLimits(of: json, named: name)
    do {
      return try decoder.decode(type, from: json)
    } catch {
      throw VerificationFailure(.malformed, "\(name) \(problem(in: error))")
    }
  }

  private static func checkLimits(of json: Data, named name: String) throws(VerificationFailure) {
    var (depth, values, isInString, isEscaped) = (0, 1, false, false)
    var (unicodeInString, unicodeCost) = (0, 0)
    for byte in [UInt8](json) {
      // Foundation would read text with zero bytes as UTF-16, whose depth this loop cannot see.
      guard byte != 0 else { throw VerificationFailure(.malformed, "\(name) is not UTF-8 JSON") }
      if byte >= 0xC0 || isEscaped && byte == UInt8(ascii: "u") {
        unicodeInString += 1
        unicodeCost += unicodeInString
        if unicodeCost > InputLimits.unicodeCost { throw InputLimits.tooMuchUnicode }
      }
      if isEscaped {
        isEscaped = false
      } else if byte == UInt8(ascii: "\"") {
        isInString.toggle()
        unicodeInString = 0
      } else if isInString {
        isEscaped = byte == UInt8(ascii: "\\")
      } else if byte == UInt8(ascii: "{") || byte == UInt8(ascii: "[") {
        (depth, values) = (depth + 1, values + 1)
        if depth > InputLimits.depth { throw InputLimits.tooDeep }
      } else if byte == UInt8(ascii: "}") || byte == UInt8(ascii: "]") {
        depth -= 1
      } else if byte == UInt8(ascii: ",") {
        values += 1
      }
      if values > InputLimits.jsonValues { throw InputLimits.tooManyValues }
    }
  }

  private static func problem(in error: any Error) -> String {
    func quoted(_ path: [any CodingKey]) -> String {
      VerificationFailure.quote(path.map(\.stringValue).joined(separator: "."))
    }
    switch error as? DecodingError {
    case .keyNotFound(let key, let context):
      return "lacks \(quoted(context.codingPath + [key]))"
    case .typeMismatch(_, let context) where !context.codingPath.isEmpty,
      .valueNotFound(_, let context) where !context.codingPath.isEmpty:
      return "has the wrong type of value at \(quoted(context.codingPath))"
    case .dataCorrupted(let context) where !context.codingPath.isEmpty:
      return "has a bad value at \(quoted(context.codingPath)): \(context.debugDescription)"
    default:
      return "is not a well-formed JSON object"
    }
  }

  private struct Keys: Decodable {
    let names: [String]

    init(from decoder: any Decoder) throws {
      names = try decoder.container(keyedBy: WireKey.self).allKeys.map(\.stringValue)
    }
  }
}
