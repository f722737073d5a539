import Foundation
import ShopbellSimulator
import ShopbellStore

/// Puts `verifyReceipt` on HTTP.
///
/// Apple has one host for production and one for the sandbox, and clients try them in turn. Here a
/// prefix stands for each.
struct VerifyReceiptRoutes: RouteGroup {
  nonisolated static let roots: [String] = ["verifyReceipt", "production", "sandbox"]
  /// The Server API's other faults are about ids, which a receipt's sender does not give.
  private static let sharedFaults: [ServerAction.APIFault] = [.rateLimit, .error, .retryableError]

  private let store: ServedStore
  private let log: APICallLog
  private let access: AccessPolicy
  private let service: VerifyReceiptService

  init(store: ServedStore, access: AccessPolicy, log: APICallLog, options: ServerOptions) throws {
    (self.store, self.access, self.log) = (store, access, log)
    service = try VerifyReceiptService(
      simulator: store.simulator, sharedSecret: options.sharedSecret)
  }

  var routes: [Route] {
    [
      route("/verifyReceipt", as: nil), route("/production/verifyReceipt", as: .production),
      route("/sandbox/verifyReceipt", as: .sandbox),
    ]
  }

  var headers: [(name: String, value: String)] { [] }

  func admit(_ request: HTTPRequest) throws { try access.admitToAPI(request) }

  func error(forUnrouted request: HTTPRequest, allowed: HTTPRequest.Method?) -> any Error {
    allowed == nil
      ? Refusal(404, "there is no such route; try /verifyReceipt")
      : ReceiptRefusal(.notPost, "verifyReceipt takes POST")
  }

  func response(for error: any Error) -> HTTPResponse {
    switch error {
    case let error as ReceiptRefusal:
      HTTPResponse(VerifyReceiptReply(error, environment: store.simulator.environment))
    case let error as Refusal: error.response
    default: Refusal(500, "\(error)").response
    }
  }

  /// The body stays out of the log, because it holds the shared secret.
  func didAnswer(_ request: HTTPRequest, with response: HTTPResponse) {
    let reason = response.headers.first { $0.name == HTTPResponse.reasonHeader }?.value
    let error = reason.map { "\(response.body.excerpt ?? "") \($0)" }
    log.add(request, body: nil, status: response.status, error: error)
  }

  private func route(_ path: String, as address: StoreEnvironment?) -> Route {
    Route(
      .post, path,
      awaiting: { call in
        guard let fault = try store.takeAPIFault(where: Self.sharedFaults.contains) else {
          return await HTTPResponse(reply(to: call.request.body, at: address))
        }
        let status = fault == .rateLimit ? 429 : 500
        return .json(["code": status], status: status)
      })
  }

  /// A long receipt takes a while to check and to sign, so that happens off the event loop.
  @concurrent
  private nonisolated func reply(to body: Data, at address: StoreEnvironment?) async
    -> VerifyReceiptReply
  {
    service.reply(to: body, at: address)
  }
}

extension HTTPResponse {
  fileprivate static let reasonHeader: String = "Shopbell-Reason"

  fileprivate init(_ reply: VerifyReceiptReply) {
    self = .json(text: reply.body)
    guard let reason = reply.reason else { return }
    // A reason may quote the request, and a header takes only printable ASCII.
    let text = reason.unicodeScalars.map { (" "..."~").contains($0) ? String($0) : "?" }
    headers.append((Self.reasonHeader, text.joined()))
  }
}
