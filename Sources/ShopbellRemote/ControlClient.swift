import Foundation
import ShopbellStore
import TextKit

/// Calls the routes under `/shopbell`. It speaks HTTP/1.0, whose replies end with the connection.
struct ControlClient: Sendable {
  private struct Refusal: Decodable {
    let error: String
    let paymentCode: PaymentError.Code?
  }

  private static let replyLimit: Int = 256 << 20
  private static let unreserved: CharacterSet = CharacterSet(
    charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")

  private let host: String
  private let port: Int
  private let token: String?

  init(url: URL, token: String?) throws(RemoteError) {
    guard url.scheme?.lowercased() == "http", let host = url.host(percentEncoded: true),
      !host.isEmpty
    else {
      throw RemoteError("\(url.absoluteString.quoted) is not a URL like http://127.0.0.1:8765")
    }
    let items = URLComponents(url: url, resolvingAgainstBaseURL: true)?.queryItems
    self.host = host.trimmingCharacters(in: ["[", "]"])
    self.port = url.port ?? 80
    self.token = token ?? items?.last { $0.name == "token" }?.value
  }

  private var authority: String { "\(host.contains(":") ? "[\(host)]" : host):\(port)" }

  /// Like ``send(_:query:body:patience:)``, and decodes the reply.
  func call<Reply: Decodable>(
    _ route: String, query: [String: String] = [:], body: Data? = nil, patience: Int = 30
  ) async throws -> Reply {
    let json = try await send(route, query: query, body: body, patience: patience)
    guard let reply = try? JSONDecoder().decode(Reply.self, from: json) else { throw stranger }
    return reply
  }

  /// Makes a POST if there is a body and a GET if not, and waits `patience` seconds for the reply.
  func send(_ route: String, query: [String: String] = [:], body: Data? = nil, patience: Int = 30)
    async throws -> Data
  {
    let parameters = query.map { "\($0)=\(Self.escape($1))" }.joined(separator: "&")
    let head =
      [
        "\(body == nil ? "GET" : "POST") /shopbell/\(route)?\(parameters) HTTP/1.0",
        "Host: \(authority)", "Content-Length: \(body?.count ?? 0)",
      ] + (token.map { ["Authorization: Bearer \(Self.escape($0))"] } ?? [])
    let request = Data((head + ["", ""]).joined(separator: "\r\n").utf8) + (body ?? Data())
    let reply: Data = try await withCheckedThrowingContinuation { continuation in
      Thread.detachNewThread {
        continuation.resume(with: Result { try exchange(request, patience: patience) })
      }
    }
    return try content(of: reply)
  }

  private func exchange(_ request: Data, patience: Int) throws -> Data {
    do {
      let socket = try Socket(host: host, port: port, replySeconds: patience)
      try socket.write(request)
      return try socket.readToEnd(limit: Self.replyLimit)
    } catch {
      throw RemoteError("no store answers at http://\(authority): \(error)")
    }
  }

  private func content(of reply: Data) throws -> Data {
    guard !reply.isEmpty else { throw RemoteError("the store at http://\(authority) hung up") }
    guard reply.starts(with: "HTTP/1.".utf8), let gap = reply.range(of: Data("\r\n\r\n".utf8)),
      let status = Int(String(decoding: reply.dropFirst(9).prefix(3), as: UTF8.self))
    else { throw stranger }
    let body = Data(reply[gap.upperBound...])
    guard status != 200 else { return body }
    guard let refusal = try? JSONDecoder().decode(Refusal.self, from: body) else { throw stranger }
    if let code = refusal.paymentCode { throw PaymentError(code, refusal.error) }
    throw RemoteError(status: status, refusal.error)
  }

  private var stranger: RemoteError {
    RemoteError("the reply from http://\(authority) is not one that shopbell serve gives")
  }

  private static func escape(_ text: String) -> String {
    text.addingPercentEncoding(withAllowedCharacters: unreserved) ?? ""
  }
}
