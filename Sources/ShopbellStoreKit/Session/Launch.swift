import Foundation
import ShopbellSimulator
import ShopbellStore
import Synchronization

/// One run of the app: sorts what the store pushes into StoreKit's streams of updates.
final class Launch: Sendable {
  let transactions: Feed<Signed<TransactionInfo>> = Feed(key: \.unverifiedPayload.transactionId)
  let statuses: Feed<SubscriptionSummary> = Feed(
    key: \.transaction.unverifiedPayload.originalTransactionId)
  let storefronts: Feed<StorefrontInfo> = Feed(key: { _ in "storefront" })
  let intents: Feed<Payment> = Feed(key: \.productId)

  private let device: SimulatedDevice
  private let connection = Mutex<CancelToken?>(nil)
  private let lastStorefront = Mutex<StorefrontInfo?>(nil)

  init(device: SimulatedDevice, backend: any StoreBackend) async throws {
    self.device = device
    let token = try await backend.connect { [weak self] in self?.receive($0) }
    connection.withLock { $0 = token }
  }

  var isBusy: Bool {
    transactions.isBusy || statuses.isBusy || storefronts.isBusy || intents.isBusy
  }

  func end() {
    connection.withLock { $0.take() }?.cancel()
    transactions.finish()
    statuses.finish()
    storefronts.finish()
    intents.finish()
  }

  private func receive(_ update: StoreUpdate) {
    // An undone refund or an extension is news. An expiry or a replaced plan is status only.
    let revived = update.amendments.filter { signed in
      let info = signed.unverifiedPayload
      return !info.isUpgraded && info.expiresDate ?? .distantFuture > device.simulator.now
    }
    transactions.send(update.revocations + revived + update.transactions)
    intents.send(update.promotedPayments)

    let changed = update.renewalInfos.map(\.unverifiedPayload.originalTransactionId)
    if !changed.isEmpty, let summaries = try? device.subscriptions() {
      statuses.send(
        summaries.filter {
          changed.contains($0.transaction.unverifiedPayload.originalTransactionId)
        })
    }
    if let storefront = update.storefront {
      let previous = lastStorefront.withLock { exchange(&$0, with: storefront) }
      if previous != nil && previous != storefront { storefronts.send([storefront]) }
    }
  }
}
