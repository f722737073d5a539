internal import CEvent
import Foundation
import TextKit

/// Decides who may use the control routes and the dashboard.
///
/// Any web page can make a browser send requests to loopback. Such a request names the page in
/// `Origin` or, if the page's own name was pointed at loopback, in `Host`.
struct Gate {
  private let token: String?
  private let isLoopback: Bool
  private let allowedHosts: Set<String>

  init(options: ServerOptions) throws(ServerError) {
    isLoopback = SocketAddress.isLoopback(options.host)
    guard isLoopback || options.token != nil else {
      throw ServerError(
        "listening on \(options.host.quoted) needs a token, since others can reach it")
    }
    let isFit = { (token: String) in
      !token.isEmpty
        && token.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._~".contains($0)) }
    }
    guard options.token.map(isFit) != false else {
      throw ServerError("a token takes letters, digits and - . _ ~")
    }
    token = options.token
    allowedHosts = Set(([options.host] + options.allowedHosts).map { $0.lowercased() })
  }

  /// The reply for a request that may not pass.
  func refusal(of request: HTTPRequest) -> HTTPResponse? {
    let authority = request.host?.lowercased() ?? ""
    guard isOurs(Self.name(in: authority)) else {
      return .refusal(403, "the Host header does not name this server; see --allow-host")
    }
    if let origin = request.origin?.lowercased(),
      origin != "http://\(authority)" && origin != "https://\(authority)"
    {
      return .refusal(403, "requests from other sites' pages are refused")
    }
    guard let token else { return nil }
    let given = request.bearerToken ?? request["token"] ?? ""
    if given.utf8.count == token.utf8.count, CRYPTO_memcmp(given, token, token.utf8.count) == 0 {
      return nil
    }
    var refusal = HTTPResponse.refusal(
      401, "send the server's token as Authorization: Bearer TOKEN, or add ?token=TOKEN")
    refusal.headers.append(("WWW-Authenticate", "Bearer"))
    return refusal
  }

  private func isOurs(_ name: String) -> Bool {
    SocketAddress.isLoopback(name) || allowedHosts.contains(name)
      || (!isLoopback && SocketAddress.isNumeric(name))
  }

  private static func name(in authority: String) -> String {
    let name =
      authority.hasPrefix("[")
      ? authority.dropFirst().prefix { $0 != "]" } : authority.prefix { $0 != ":" }
    return String(name)
  }
}
