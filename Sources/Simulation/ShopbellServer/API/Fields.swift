import Foundation
import ShopbellReceipts
import ShopbellStore

/// The members of a request's JSON body. Each has its own error code for a missing or bad value.
struct Fields {
  private static let sizeLimit: Int = 64 << 10

  private let object: JSONValue

  init(_ request: HTTPRequest) throws(APIError) {
    guard request.body.count <= Self.sizeLimit,
      let json = try? PayloadJSON.decode(JSONValue.self, from: request.body, named: "the body"),
      case .object = json
    else { throw APIError(4_000_000, "The body must be a JSON object of at most 64 KB.") }
    object = json
  }

  func has(_ name: String) -> Bool { object[name] != nil }

  func value<Value>(
    _ name: String, _ code: Int, takes rule: String, _ read: (JSONValue) -> Value?
  ) throws(APIError) -> Value {
    guard let value = object[name].flatMap(read) else { throw .invalid(code, name, takes: rule) }
    return value
  }

  @discardableResult
  func integer(_ name: String, _ code: Int, in range: ClosedRange<Int>) throws(APIError) -> Int {
    try value(name, code, takes: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
      $0.double.flatMap { Int(exactly: $0) }.flatMap { range.contains($0) ? $0 : nil }
    }
  }

  @discardableResult
  func flag(_ name: String, _ code: Int) throws(APIError) -> Bool {
    try value(name, code, takes: "true or false") {
      if case .bool(let flag) = $0 { flag } else { nil }
    }
  }

  @discardableResult
  func text(
    _ name: String, _ code: Int, takes rule: String, where isValid: (String) -> Bool
  ) throws(APIError) -> String {
    try value(name, code, takes: rule) { $0.string.flatMap { isValid($0) ? $0 : nil } }
  }

  @discardableResult
  func word(_ name: String, _ code: Int, from words: [String]) throws(APIError) -> String {
    try text(name, code, takes: "one of \(words.joined(separator: ", "))", where: words.contains)
  }

  func date(_ name: String, _ code: Int) throws(APIError) -> Date {
    try value(name, code, takes: Date.rule) { $0.double.flatMap(Date.init(milliseconds:)) }
  }
}

extension HTTPRequest {
  /// Each value of a query parameter, or an error with this code if one cannot be read.
  func values<Value>(
    _ name: String, _ code: Int, takes rule: String, _ read: (String) -> Value?
  ) throws(APIError) -> [Value] {
    let values = query[name, default: []].compactMap(read)
    guard values.count == query[name, default: []].count else {
      throw .invalid(code, name, takes: rule)
    }
    return values
  }

  func choices<Value>(
    _ name: String, _ code: Int, from choices: KeyValuePairs<String, Value>
  ) throws(APIError) -> [Value] {
    try values(name, code, takes: choices.map(\.key).joined(separator: " or ")) { word in
      choices.first { $0.key == word }?.value
    }
  }

  func date(_ name: String, _ code: Int) throws(APIError) -> Date? {
    try values(name, code, takes: Date.rule) { Double($0).flatMap(Date.init(milliseconds:)) }.last
  }
}

extension Date {
  fileprivate static let rule: String = "a date in Unix milliseconds"

  fileprivate init?(milliseconds: Double) {
    guard (0...0x1p53).contains(milliseconds) else { return nil }
    self.init(wireMilliseconds: milliseconds)
  }
}
