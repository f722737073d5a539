import Foundation
import FoundationNetworking
import ShopbellStoreKit
import StandInCombine

import enum StandInBase.AppLifeCycle
import class StandInBase.UserDefaults

/// Uses what most apps use, for the ``WarmUp``. Nobody reads its results.
@MainActor final class TypicalApp: NSObject, ObservableObject {
  private struct Record: Codable {
    var text: String = ""
    var counts: [String: Int] = ["": 0]
    var ids: Set<UInt64> = [0]
    var names: Set<String> = [""]
    var dates: [String: Date] = ["": Date()]
    var list: [Double?] = [0]
  }

  @Published private var products: [Product] = []
  @Published private var owned: Set<String> = []
  @Published private var isLoading = false
  @Published private var message: String?

  func shop(for ids: [String]) async throws {
    let changes = objectWillChange.sink {}
    defer { changes.cancel() }
    Task.detached { for await update in Transaction.updates { await self.handle(update) } }
    Task {
      for await status in Product.SubscriptionInfo.Status.updates { message = "\(status.state)" }
    }
    isLoading = true
    products = try await Product.products(for: ids).sorted { $0.price < $1.price }
    for product in products {
      do {
        let result = try await product.purchase(options: [.appAccountToken(UUID()), .quantity(1)])
        if case .success(let sold) = result { await handle(sold) }
      } catch {
        message = "\(error) \(error.localizedDescription)"
      }
      _ = try await product.subscription?.status.map { try $0.renewalInfo.payloadValue }
      _ = await (product.subscription?.isEligibleForIntroOffer, product.displayPrice)
      _ = await Transaction.latest(for: product.id)
    }
    for list in [Transaction.currentEntitlements, Transaction.all, Transaction.unfinished] {
      for await result in list { await handle(result) }
    }
    try await AppStore.sync()

    let (queue, request) = (
      SKPaymentQueue.default(), SKProductsRequest(productIdentifiers: Set(ids))
    )
    queue.add(self)
    request.delegate = self
    request.start()
    queue.restoreCompletedTransactions()
    try await Task.sleep(for: .seconds(1))
    withExtendedLifetime(request) { queue.remove(self) }
  }

  func useFoundation() async throws {
    let data = try JSONEncoder().encode(Record())
    _ = try (
      JSONDecoder().decode(Record.self, from: data), JSONSerialization.jsonObject(with: data)
    )
    _ = try JSONSerialization.data(withJSONObject: ["": ["", 0, true]])

    let file = URL.temporaryDirectory.appending(path: "warm-up")
    try data.write(to: file, options: .atomic)
    _ = try Data(contentsOf: file)
    try FileManager.default.removeItem(at: file)

    let defaults = UserDefaults(suiteName: "shopbell.warm-up")
    for value in [data, true, 1, 0.5, "", Date(), [""], ["": 1]] as [Any] {
      defaults?.set(value, forKey: "\(type(of: value))")
      _ = (defaults?.data(forKey: "Data"), defaults?.bool(forKey: "Bool"))
      _ = (defaults?.integer(forKey: "Int"), defaults?.stringArray(forKey: "Array<String>"))
    }
    let list = try PropertyListSerialization.data(
      fromPropertyList: defaults?.dictionaryRepresentation() ?? [:], format: .binary, options: 0)
    _ = try PropertyListSerialization.propertyList(from: list, format: nil) as? [String: Any]

    let formatter = DateFormatter()
    formatter.dateFormat = "yyyy-MM-dd HH:mm:ss VV"
    _ = (formatter.date(from: formatter.string(from: Date())), "\(Date())", Date().formatted())
    _ = (Calendar.current.date(byAdding: .month, value: 1, to: Date()), Bundle.main.infoDictionary)
    AppLifeCycle.enterBackground()
    AppLifeCycle.enterForeground()
    // No tool is listening yet, so the request fails.
    _ = try? await URLSession.shared.data(from: URL(string: "https://warm-up.invalid") ?? file)
  }

  private func handle(_ result: VerificationResult<Transaction>) async {
    owned.insert(result.unsafePayloadValue.productID)
    await result.unsafePayloadValue.finish()
  }
}

extension TypicalApp: SKPaymentTransactionObserver, SKProductsRequestDelegate {
  nonisolated func productsRequest(
    _ request: SKProductsRequest, didReceive response: SKProductsResponse
  ) {
    for product in response.products { SKPaymentQueue.default().add(SKPayment(product: product)) }
  }

  nonisolated func paymentQueue(
    _ queue: SKPaymentQueue, updatedTransactions: [SKPaymentTransaction]
  ) {
    updatedTransactions.filter { $0.transactionState != .purchasing }.forEach(
      queue.finishTransaction)
  }
}
