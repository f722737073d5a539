import ShopbellFaults
import ShopbellStore
import ShopbellStoreKit

/// An app on StoreKit 1, which is correct but for the one bug that it is given.
@MainActor final class StoreKit1App: NSObject, AppDriver {
  enum Bug: CaseIterable {
    case addsObserverLate, leavesFailuresUnfinished, finishesBeforeGranting
  }

  private let launch: AppLaunch
  private let bug: Bug?
  private var grantedIds: [String] { launch.disk.read("coins") ?? [] }

  init(_ launch: AppLaunch, bug: Bug?) {
    (self.launch, self.bug) = (launch, bug)
    super.init()
    if bug != .addsObserverLate { SKPaymentQueue.default().add(self) }
  }

  func buy(_ productId: String) {
    if bug == .addsObserverLate { SKPaymentQueue.default().add(self) }
    let request = SKProductsRequest(productIdentifiers: [productId])
    request.delegate = self
    request.start()
  }

  func restore() { SKPaymentQueue.default().restoreCompletedTransactions() }

  /// StoreKit 1 does not say what has expired, so the app asks its server, as real ones do.
  func granted() async throws -> Granted {
    let held = try await launch.backend.snapshot()
    let graceEnds = held.renewalInfos.map(\.unverifiedPayload).reduce(into: [String: Date]()) {
      $0[$1.originalTransactionId] = $1.gracePeriodExpiresDate
    }
    let current = held.transactions.map(\.unverifiedPayload).filter { sale in
      let ends = [sale.expiresDate ?? .distantFuture, graceEnds[sale.originalTransactionId]]
      return sale.type != .consumable && sale.revocationDate == nil && !sale.isUpgraded
        && ends.contains { $0 ?? .distantPast > launch.clock.now }
    }
    return Granted(access: Set(current.map(\.productId)), units: ["coins": grantedIds.count])
  }

  private func grant(_ transaction: SKPaymentTransaction) throws {
    guard transaction.payment.productIdentifier == "coins",
      let id = transaction.transactionIdentifier, !grantedIds.contains(id)
    else { return }
    try launch.disk.write(grantedIds + [id], to: "coins")
  }
}

extension StoreKit1App: @preconcurrency SKProductsRequestDelegate {
  func productsRequest(_ request: SKProductsRequest, didReceive response: SKProductsResponse) {
    for product in response.products { SKPaymentQueue.default().add(SKPayment(product: product)) }
  }
}

extension StoreKit1App: @preconcurrency SKPaymentTransactionObserver {
  func paymentQueue(_ queue: SKPaymentQueue, updatedTransactions updated: [SKPaymentTransaction]) {
    for transaction in updated {
      switch transaction.transactionState {
      case .purchased, .restored:
        if bug == .finishesBeforeGranting { queue.finishTransaction(transaction) }
        if (try? grant(transaction)) != nil { queue.finishTransaction(transaction) }
      case .failed: if bug != .leavesFailuresUnfinished { queue.finishTransaction(transaction) }
      case .purchasing, .deferred: break
      }
    }
  }
}
