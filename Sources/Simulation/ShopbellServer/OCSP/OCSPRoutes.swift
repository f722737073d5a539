import Foundation
import ShopbellReceipts
import TextKit

/// Puts the OCSP responder on HTTP, for verifiers that have online checks on.
struct OCSPRoutes: RouteGroup {
  nonisolated static let root: String = "ocsp"
  private static let requestLimit: Int = 4096
  private nonisolated static let urlLimit: Int = 200

  let store: ServedStore
  let access: AccessPolicy
  /// Nil if the keys are too old for one.
  let responder: OCSPResponder?

  /// The address for the certificates of a server that backends reach at `base`.
  nonisolated static func url(under base: URL) throws(ServerError) -> URL {
    guard ["http", "https"].contains(base.scheme), base.host()?.isEmpty == false,
      base.user() == nil,
      base.query() == nil, base.fragment() == nil, base.absoluteString.utf8.count <= urlLimit
    else {
      throw ServerError(
        .invalidURL,
        "\(base.absoluteString.quoted) is not a base URL like http://store:8765, of up to \(urlLimit) bytes"
      )
    }
    return base.appending(path: root)
  }

  var routes: [Route] {
    [
      Route(.post, Self.root) { try answer($0.request.body) },
      // Java asks this way.
      Route(.get, "\(Self.root)/*") { try answer(Data(base64Encoded: $0.id) ?? Data()) },
    ]
  }

  var headers: [(name: String, value: String)] { [("Cache-Control", "no-store")] }

  func admit(_ request: HTTPRequest) throws { try access.admitToAPI(request) }

  func error(forUnrouted request: HTTPRequest, allowed: HTTPRequest.Method?) -> any Error {
    let advice = "POST an OCSP request to /ocsp, or GET /ocsp/ with its base64, percent-encoded"
    return allowed.map { Refusal(405, advice, headers: [("Allow", $0.rawValue)]) }
      ?? Refusal(404, advice)
  }

  func response(for error: any Error) -> HTTPResponse {
    (error as? Refusal ?? Refusal(500, "\(error)")).response
  }

  private func answer(_ request: Data) throws -> HTTPResponse {
    guard let responder else { throw Refusal(404, StoreServer.oldKeysAdvice) }
    guard request.count <= Self.requestLimit else {
      throw Refusal(413, "an OCSP request may hold \(Self.requestLimit) bytes")
    }
    guard let answer = try responder.answer(request, isSignerRevoked: store.isCertificateRevoked())
    else { throw Refusal(400, "that is not an OCSP request in DER") }
    return .content(answer, type: "application/ocsp-response")
  }
}
