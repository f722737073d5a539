internal import CEvent
import Foundation
import ShopbellSimulator
import TextKit

/// Makes requests to one http or https URL, each on a new connection.
///
/// It follows no redirect and uses no proxy.
@EventLoop
package final class HTTPClient {
  /// Why there was no reply.
  package struct Failure: Error, CustomStringConvertible {
    let result: SendAttempt.Result
    package let description: String
  }

  /// The URL without its password and query, which may be secrets.
  package nonisolated let displayURL: String
  private let parts: URLComponents
  private let host: String
  private let timeout: Duration
  private let tls: TLSContext?

  /// - Parameter trustedRoots: A PEM file of certificates to trust beside the system's.
  package init(url: URL, timeout: Duration, trustedRoots: URL? = nil) throws(ServerError) {
    guard let parts = URLComponents(url: url, resolvingAgainstBaseURL: true),
      let scheme = parts.scheme?.lowercased(), scheme == "http" || scheme == "https",
      let host = parts.host, !host.isEmpty, (1...65_535).contains(parts.port ?? 80)
    else {
      throw ServerError(
        .invalidURL, "\(url.absoluteString.quoted) is not a URL like http://127.0.0.1:3000/hook")
    }
    self.parts = parts
    self.host = host.trimmingCharacters(in: ["[", "]"])
    self.timeout = timeout
    tls = scheme == "https" ? try TLSContext(trustedRoots: trustedRoots) : nil
    displayURL = "\(scheme)://\(parts.authority)\(parts.percentEncodedPath)"
  }

  /// Sends a GET, with more parameters after those of the URL.
  package func get(query: [URLQueryItem]) async throws(Failure) -> HTTPResponse {
    var parts = parts
    parts.percentEncodedQueryItems = (parts.percentEncodedQueryItems ?? []) + query
    return try await send(HTTPExchange.Request(target: parts.target, headers: headers))
  }

  package func post(json: Data, headers more: [(String, String)]) async throws(Failure)
    -> HTTPResponse
  {
    let headers = headers + [("Content-Type", "application/json")] + more
    return try await send(
      HTTPExchange.Request(
        target: parts.target, headers: headers, method: EVHTTP_REQ_POST, body: json))
  }

  /// Sends a request that somebody else has composed.
  package func send(method name: String, headers more: [String: String], body: Data)
    async throws(Failure) -> HTTPResponse
  {
    let methods = [
      "GET": EVHTTP_REQ_GET, "POST": EVHTTP_REQ_POST, "PUT": EVHTTP_REQ_PUT,
      "PATCH": EVHTTP_REQ_PATCH, "DELETE": EVHTTP_REQ_DELETE, "HEAD": EVHTTP_REQ_HEAD,
    ]
    guard let method = methods[name.uppercased()] else {
      throw Failure(result: .socketIssue, description: "the method \(name.quoted) is not supported")
    }
    let own = ["host", "user-agent", "connection", "content-length", "transfer-encoding"]
    let length = body.isEmpty ? [] : [("Content-Length", "\(body.count)")]
    let all = headers + length + more.filter { !own.contains($0.key.lowercased()) }.map { ($0, $1) }
    return try await send(
      HTTPExchange.Request(target: parts.target, headers: all, method: method, body: body))
  }

  private var headers: [(String, String)] {
    let login = parts.user.map { Data("\($0):\(parts.password ?? "")".utf8).base64EncodedString() }
    return [("Host", parts.authority), ("User-Agent", "Shopbell"), ("Connection", "close")]
      + (login.map { [("Authorization", "Basic \($0)")] } ?? [])
  }

  /// `localhost` has two addresses, and a handler often listens on only one.
  private func send(_ request: HTTPExchange.Request) async throws(Failure) -> HTTPResponse {
    var failure = Failure(result: .socketIssue, description: "the host name is unknown")
    let port = UInt16(parts.port ?? (tls == nil ? 80 : 443))
    for address in await SocketAddress.resolve(host) where failure.result == .socketIssue {
      let exchange = HTTPExchange(address: address, port: port, stream: tls?.stream(to: host))
      switch await exchange.send(request, timeout: timeout) {
      case .success(let response): return response
      case .failure(let cause): failure = cause
      }
    }
    throw failure
  }
}

extension URLComponents {
  fileprivate var authority: String { (encodedHost ?? "") + (port.map { ":\($0)" } ?? "") }

  fileprivate var target: String {
    (percentEncodedPath.isEmpty ? "/" : percentEncodedPath)
      + (percentEncodedQuery.map { "?\($0)" } ?? "")
  }
}
