import Foundation
import ShopbellSimulator
import ShopbellStore

/// The App Store Server API. The endpoints themselves are in this type's extensions.
struct ServerAPI {
  /// One call: the request, and the parts of its path that stand for `*` in the endpoint's.
  struct Call {
    let request: HTTPRequest
    let arguments: [String]

    var id: String { arguments[0] }
  }

  private struct Endpoint: Sendable {
    typealias Answer = @Sendable (ServerAPI, Call) throws -> HTTPResponse

    let method: HTTPRequest.Method
    let path: [String]
    let answer: Answer

    init(_ method: HTTPRequest.Method, _ path: String, _ answer: @escaping Answer) {
      self.method = method
      self.path = ["inApps"] + path.split(separator: "/").map(String.init)
      self.answer = answer
    }

    func matches(_ other: [String]) -> Bool {
      path.count == other.count && zip(path, other).allSatisfy { $0 == "*" || $0 == $1 }
    }
  }

  static let pageSize: Int = 20

  private static let endpoints: [Endpoint] = [
    Endpoint(.get, "v1/transactions/*") { try $0.transactionInfo($1) },
    Endpoint(.get, "v2/history/*") { try $0.history($1, listsFinishedConsumables: true) },
    Endpoint(.get, "v1/history/*") { try $0.history($1, listsFinishedConsumables: false) },
    Endpoint(.get, "v1/subscriptions/*") { try $0.subscriptionStatuses($1) },
    Endpoint(.get, "v1/transactions/appTransactions/*") { try $0.appTransactionInfo($1) },
    Endpoint(.post, "v1/transactions/*/finish") { try $0.finish($1) },
    Endpoint(.put, "v1/transactions/*/appAccountToken") { try $0.setAppAccountToken($1) },
    Endpoint(.get, "v1/lookup/*") { try $0.lookUpOrder($1) },
    Endpoint(.get, "v2/refund/lookup/*") { try $0.refundHistory($1) },
    Endpoint(.get, "v1/refund/lookup/*") { try $0.latestRefunds($1) },
    Endpoint(.put, "v2/transactions/consumption/*") { try $0.consumption($1) },
    Endpoint(.put, "v1/transactions/consumption/*") { try $0.consumptionV1($1) },
    Endpoint(.put, "v1/subscriptions/extend/*") { try $0.extend($1) },
    Endpoint(.post, "v1/subscriptions/extend/mass") { try $0.extendAll($1) },
    Endpoint(.get, "v1/subscriptions/extend/mass/*/*") { try $0.massExtensionStatus($1) },
    Endpoint(.post, "v1/notifications/test") { api, _ in try api.sendTestNotification() },
    Endpoint(.get, "v1/notifications/test/*") { try $0.testNotificationStatus($1) },
    Endpoint(.post, "v1/notifications/history") { try $0.notificationHistory($1) },
  ]

  private static let outOfScope: [(prefix: [String], name: String)] = [
    (["verifyReceipt"], "verifyReceipt"), (["groups"], "multiseat purchases"),
    (["inApps", "v1", "messaging"], "Retention Messaging"),
    (["advancedCommerce"], "Advanced Commerce"),
  ]

  let desk: ServerDesk
  let hasWebhook: Bool
  private let bearer: BearerCheck

  init(desk: ServerDesk, options: ServerOptions) throws {
    self.desk = desk
    hasWebhook = options.webhook != nil
    bearer = try BearerCheck(bundleId: options.bundleId, keys: options.developerKeys)
  }

  static func owns(_ request: HTTPRequest) -> Bool {
    request.path.first == "inApps" || outOfScope.contains { request.path.starts(with: $0.prefix) }
  }

  func answer(_ request: HTTPRequest) -> HTTPResponse {
    do {
      let endpoint = try endpoint(for: request)
      try bearer.check(request.bearerToken)
      if let fault = try desk.takeAPIFault() { throw APIError(fault) }
      let arguments = zip(endpoint.path, request.path).compactMap { $0 == "*" ? $1 : nil }
      return try endpoint.answer(self, Call(request: request, arguments: arguments))
    } catch {
      return (error as? APIError ?? APIError(5_000_000, "\(error)")).response
    }
  }

  private func endpoint(for request: HTTPRequest) throws(APIError) -> Endpoint {
    let path = request.path
    if let found = Self.endpoints.first(where: { $0.method == request.method && $0.matches(path) })
    {
      return found
    }
    if let other = Self.outOfScope.first(where: { path.starts(with: $0.prefix) }) {
      throw APIError(5_010_000, "Shopbell does not simulate \(other.name).")
    }
    if let other = Self.endpoints.last(where: { $0.matches(path) }) {
      throw APIError(4_050_000, "This endpoint takes \(other.method.rawValue).")
    }
    throw APIError(4_040_000, "The Server API has no such endpoint.")
  }
}

extension APIError {
  fileprivate init(_ fault: APIFault) {
    let cause = "as the action 'api \(fault.rawValue)' asked."
    self =
      switch fault {
      case .rateLimit: APIError(4_290_000, "Rate limit exceeded, \(cause)")
      case .error: APIError(5_000_000, "An internal error, \(cause)")
      case .retryableError: APIError(5_000_001, "An internal error that may pass, \(cause)")
      }
  }
}
