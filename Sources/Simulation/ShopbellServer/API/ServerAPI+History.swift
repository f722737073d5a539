import Foundation
import ShopbellSimulator
import ShopbellStore

/// The endpoints that list a customer's transactions.
extension ServerAPI {
  private static let refundLimitV1: Int = 50

  func history(_ call: Call, listsFinishedConsumables: Bool) throws -> HTTPResponse {
    let (query, name) = (try HistoryQuery(call.request), try customer(call.id))
    let found = try store.transactions(of: name).filter { served in
      let isSpent =
        served.info.type == .consumable && served.isFinished && served.info.revocationDate == nil
      return query.matches(served.info) && (listsFinishedConsumables || !isSpent)
    }
    let page = try page(
      of: found, for: call, scope: "\(name)\n\(query.scope)", isDescending: query.isDescending)
    return .json([
      "signedTransactions": page.signed, "revision": page.revision, "hasMore": page.hasMore,
      "bundleId": store.simulator.bundleId, "appAppleId": store.simulator.appAppleId,
      "environment": store.simulator.environment,
    ])
  }

  func refundHistory(_ call: Call) throws -> HTTPResponse {
    let name = try customer(call.id)
    let page = try page(of: refunds(of: name), for: call, scope: "\(name)\nrefunds")
    return .json([
      "signedTransactions": page.signed, "revision": page.revision, "hasMore": page.hasMore,
    ])
  }

  func latestRefunds(_ call: Call) throws -> HTTPResponse {
    let refunds = try refunds(of: originalTransaction(call.id).customer)
      .sorted { $0.modification < $1.modification }
    return .json(["signedTransactions": refunds.suffix(Self.refundLimitV1).map(store.signed)])
  }

  private func refunds(of customer: String) throws -> [ServedTransaction] {
    try store.transactions(of: customer).filter { $0.info.revocationDate != nil && !$0.isShared }
  }

  /// Lists go by last modification, so the last revision of one later yields what has changed.
  private func page(
    of transactions: [ServedTransaction], for call: Call, scope: String, isDescending: Bool = false
  ) throws -> (signed: [Signed<TransactionInfo>], revision: String, hasMore: Bool) {
    let token = PageToken(scope: scope)
    let seen =
      try token.place(in: call.request["revision"], else: .invalidRevision)
      ?? (isDescending ? .max : 0)
    let precedes = { (first: Int, second: Int) in isDescending ? first > second : first < second }
    let rest = transactions.filter { precedes(seen, $0.modification) }
      .sorted { precedes($0.modification, $1.modification) }
    let page = rest.prefix(Self.pageSize)
    let revision = token.text(for: page.last?.modification ?? seen)
    return (page.map(store.signed), revision, hasMore: rest.count > page.count)
  }
}
