import ShopbellSimulator
import ShopbellStore

/// The App Store Server API. The endpoints themselves are in this type's extensions.
struct ServerAPI {
  typealias Call = Route.Call

  static let pageSize: Int = 20
  /// The first parts of the paths that Apple's servers have.
  static let roots: [String] = ["inApps"] + outOfScope.map { $0.prefix[0] }

  private static let outOfScope: [(prefix: [String], name: String)] = [
    (["groups"], "multiseat purchases"),
    (["inApps", "v1", "messaging"], "Retention Messaging"),
    (["advancedCommerce"], "Advanced Commerce"),
  ]

  let store: ServedStore
  let hasWebhook: Bool
  private let access: AccessPolicy
  private let bearer: BearerCheck
  private let log: APICallLog

  init(store: ServedStore, access: AccessPolicy, log: APICallLog, options: ServerOptions) throws {
    self.store = store
    self.access = access
    self.log = log
    hasWebhook = options.webhook != nil
    bearer = try BearerCheck(bundleId: options.bundleId, keys: options.developerKeys)
  }
}

extension ServerAPI: RouteGroup {
  var routes: [Route] {
    [
      endpoint(.get, "v1/transactions/*", transactionInfo),
      endpoint(.get, "v2/history/*") { try history($0, listsFinishedConsumables: true) },
      endpoint(.get, "v1/history/*") { try history($0, listsFinishedConsumables: false) },
      endpoint(.get, "v1/subscriptions/*", subscriptionStatuses),
      endpoint(.get, "v1/transactions/appTransactions/*", appTransactionInfo),
      endpoint(.post, "v1/transactions/*/finish", finish),
      endpoint(.put, "v1/transactions/*/appAccountToken", setAppAccountToken),
      endpoint(.get, "v1/lookup/*", lookUpOrder),
      endpoint(.get, "v2/refund/lookup/*", refundHistory),
      endpoint(.get, "v1/refund/lookup/*", latestRefunds),
      endpoint(.put, "v2/transactions/consumption/*", consumption),
      endpoint(.put, "v1/transactions/consumption/*", consumptionV1),
      endpoint(.put, "v1/subscriptions/extend/*", extend),
      endpoint(.post, "v1/subscriptions/extend/mass", extendAll),
      endpoint(.get, "v1/subscriptions/extend/mass/*/*", massExtensionStatus),
      endpoint(.post, "v1/notifications/test") { _ in try sendTestNotification() },
      endpoint(.get, "v1/notifications/test/*", testNotificationStatus),
      endpoint(.post, "v1/notifications/history", notificationHistory),
    ]
  }

  var headers: [(name: String, value: String)] { [] }

  func admit(_ request: HTTPRequest) throws {
    do {
      try access.admitToAPI(request)
    } catch {
      throw APIError(4_030_000, "Forbidden: \(error.reason).")
    }
  }

  func error(forUnrouted request: HTTPRequest, allowed: HTTPRequest.Method?) -> any Error {
    if let other = Self.outOfScope.first(where: { request.path.starts(with: $0.prefix) }) {
      return APIError(5_010_000, "Shopbell does not simulate \(other.name).")
    }
    return allowed.map { APIError(4_050_000, "This endpoint takes \($0.rawValue).") }
      ?? APIError(4_040_000, "The Server API has no such endpoint.")
  }

  func response(for error: any Error) -> HTTPResponse {
    (error as? APIError ?? APIError(5_000_000, "\(error)")).response
  }

  func didAnswer(_ request: HTTPRequest, with response: HTTPResponse) {
    let error = response.status >= 400 ? response.body.excerpt : nil
    log.add(request, body: request.body.excerpt, status: response.status, error: error)
  }

  /// A route under `/inApps`, which wants a bearer token and meets the faults that were asked for.
  private func endpoint(
    _ method: HTTPRequest.Method, _ path: String,
    _ answer: @escaping @EventLoop (Call) throws -> HTTPResponse
  ) -> Route {
    Route(method, "/inApps/\(path)") { call in
      try bearer.check(call.request.bearerToken)
      if let fault = try store.takeAPIFault() { throw APIError(fault) }
      return try answer(call)
    }
  }
}

extension APIError {
  fileprivate init(_ fault: ServerAction.APIFault) {
    let cause = "as the action 'api \(fault.rawValue)' asked."
    self =
      switch fault {
      case .rateLimit: APIError(4_290_000, "Rate limit exceeded, \(cause)")
      case .error: APIError(5_000_000, "An internal error, \(cause)")
      case .retryableError: APIError(5_000_001, "An internal error that may pass, \(cause)")
      case .accountNotFound: APIError(4_040_002, "The account is not found yet, \(cause)")
      case .appNotFound: APIError(4_040_004, "The app is not found yet, \(cause)")
      case .originalNotFound:
        APIError(4_040_006, "The original transaction is not found yet, \(cause)")
      }
  }
}
