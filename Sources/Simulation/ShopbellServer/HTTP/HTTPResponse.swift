import Foundation
import ShopbellStore

/// A status, headers and a body.
package struct HTTPResponse: Sendable {
  package var status: Int = 200
  package var headers: [(name: String, value: String)] = []
  package var body: Data = Data()

  static func content(_ body: Data, type: String, status: Int = 200) -> HTTPResponse {
    HTTPResponse(status: status, headers: [("Content-Type", type)], body: body)
  }

  /// Apple's Python library reads an error's code only if the type has no charset.
  static func json(text: Data, status: Int = 200) -> HTTPResponse {
    content(text, type: "application/json", status: status)
  }

  static func json(_ object: JSONObject, status: Int = 200) -> HTTPResponse {
    json(value: object, status: status)
  }

  static func json(value: some Encodable, status: Int = 200) -> HTTPResponse {
    json(text: PayloadJSON.encode(value), status: status)
  }

  func adding(_ more: [(name: String, value: String)]) -> HTTPResponse {
    HTTPResponse(status: status, headers: headers + more, body: body)
  }
}

/// How every route but the Server API's says no.
struct Refusal: Error {
  let reason: String
  let response: HTTPResponse

  init(_ status: Int, _ reason: String, headers: [(name: String, value: String)] = []) {
    self.reason = reason
    response = .json(["error": reason], status: status).adding(headers)
  }
}

/// A JSON object written as a dictionary literal. Members that are nil are left out, because
/// Apple's Node library refuses `null`.
struct JSONObject: Encodable, ExpressibleByDictionaryLiteral {
  private let members: [(String, (any Encodable)?)]

  init(dictionaryLiteral members: (String, (any Encodable)?)...) { self.members = members }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: WireKey.self)
    for case (let name, let value?) in members {
      try container.encode(value, forKey: WireKey(name))
    }
  }
}

extension Data {
  /// The start of a body as text to keep and show, or nil if it is empty.
  var excerpt: String? {
    let limit = 2000
    return isEmpty
      ? nil : String(decoding: prefix(limit), as: UTF8.self) + (count > limit ? "…" : "")
  }

  /// A JSON object of one member, for Get Transaction Info. A JWS needs no escaping, and
  /// `JSONEncoder` takes 19 µs to read through one, which would slow that call by a sixth.
  init(member name: String, jws: String) {
    var json = #"{"\#(name)":"\#(jws)"}"#
    self = json.withUTF8 { Data($0) }
  }
}
