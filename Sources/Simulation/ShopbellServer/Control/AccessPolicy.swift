internal import CEvent
import Foundation
import ShopbellEvents
import TextKit

/// Decides who may use the server.
///
/// Any web page can make a browser send requests to loopback. Such a request names the page in
/// `Origin` or, if the page's own name was pointed at loopback, in `Host`.
struct AccessPolicy {
  private static let unknownHost: Refusal = Refusal(
    403, "the Host header does not name this server; see --allow-host")

  private let token: String?
  private let isLoopback: Bool
  private let allowedHosts: Set<String>
  /// A busy backend sends the same one with each call, and it is parsed once.
  private let lastAPIHost: Locked<String?> = Locked(nil)

  init(options: ServerOptions) throws(ServerError) {
    isLoopback = SocketAddress.isLoopback(options.host)
    guard isLoopback || options.token != nil else {
      throw ServerError(
        .invalidToken,
        "listening on \(options.host.quoted) needs a token, since others can reach it")
    }
    let isFit = { (token: String) in
      !token.isEmpty
        && token.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._~".contains($0)) }
    }
    guard options.token.map(isFit) != false else {
      throw ServerError(.invalidToken, "a token takes letters, digits and - . _ ~")
    }
    token = options.token
    allowedHosts = Set(([options.host] + options.allowedHosts).map { $0.lowercased() })
  }

  /// For the control routes and the dashboard.
  func admitToControl(_ request: HTTPRequest) throws(Refusal) {
    try checkHostAndOrigin(of: request)
    guard let token else { return }
    let given = request.bearerToken ?? request["token"] ?? ""
    guard given.utf8.count == token.utf8.count, CRYPTO_memcmp(given, token, token.utf8.count) == 0
    else {
      throw Refusal(
        401, "send the server's token as Authorization: Bearer TOKEN, or add ?token=TOKEN",
        headers: [("WWW-Authenticate", "Bearer")])
    }
  }

  /// For the Server API. A backend sends no `Origin`, and may know the server by any name.
  func admitToAPI(_ request: HTTPRequest) throws(Refusal) {
    if request.origin != nil { return try checkHostAndOrigin(of: request) }
    guard let host = request.host, lastAPIHost.withLock({ $0 != host }) else { return }
    guard Self.name(in: host) != nil else { throw Self.unknownHost }
    lastAPIHost.withLock { $0 = host }
  }

  private func checkHostAndOrigin(of request: HTTPRequest) throws(Refusal) {
    let authority = request.host?.lowercased() ?? ""
    guard let name = Self.name(in: authority),
      SocketAddress.isLoopback(name) || allowedHosts.contains(name)
        || (!isLoopback && SocketAddress.isNumeric(name))
    else { throw Self.unknownHost }
    if let origin = request.origin?.lowercased(),
      origin != "http://\(authority)" && origin != "https://\(authority)"
    {
      throw Refusal(403, "requests from other sites' pages are refused")
    }
  }

  /// The name or address in a `Host` header, or nil if that holds more than a host and a port.
  private static func name(in authority: String) -> String? {
    guard let uri = evhttp_uri_parse("//" + authority) else { return nil }
    defer { evhttp_uri_free(uri) }
    guard evhttp_uri_get_userinfo(uri) == nil, evhttp_uri_get_path(uri)?.pointee == 0,
      evhttp_uri_get_query(uri) == nil, evhttp_uri_get_fragment(uri) == nil,
      let host = String(evhttp_uri_get_host(uri))
    else { return nil }
    return host.hasPrefix("[") ? String(host.dropFirst().dropLast()) : host
  }
}
