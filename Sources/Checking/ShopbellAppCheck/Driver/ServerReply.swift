import Foundation
import ShopbellFaults

/// What the app's server answers.
///
/// ```swift
/// static func respond(to request: URLRequest) async throws -> ServerReply {
///   guard request.url?.path == "/credit" else { return ServerReply(status: 404) }
///   return try ServerReply(json: ["ok": true])
/// }
/// ```
public struct ServerReply: Sendable {
  let reply: HTTPReply

  /// Makes a reply from its parts.
  public init(status: Int = 200, headers: [String: String] = [:], body: Data = Data()) {
    reply = HTTPReply(status: status, headers: headers, body: body)
  }

  /// Makes a reply whose body is a value as JSON.
  public init(status: Int = 200, json value: some Encodable) throws {
    self.init(
      status: status, headers: ["Content-Type": "application/json"],
      body: try JSONEncoder().encode(value))
  }
}
