import ShopbellStoreKit
import ShopbellTesting
import Testing

let catalog = try! Catalog(named: "Scenarios/Products.storekit")
/// 31 January 2027, at midnight UTC.
let start = Date(timeIntervalSince1970: 1_801_353_600)
var store: StoreKitSession { get throws { try .current } }

func product(_ id: String) async throws -> Product {
  try #require(try await Product.products(for: [id]).first)
}

@discardableResult
func buy(_ id: String, _ options: Product.PurchaseOption..., finishing: Bool = true) async throws
  -> Transaction
{
  guard case .success(let result) = try await product(id).purchase(options: Set(options)) else {
    throw CancellationError()
  }
  if finishing { await result.unsafePayloadValue.finish() }
  return try result.payloadValue
}

func productIDs(_ transactions: Transaction.Transactions) async -> [String] {
  await transactions.reduce(into: []) { $0.append($1.unsafePayloadValue.productID) }
}

/// Collects a sequence from a detached task, as apps do.
@MainActor final class Listener<Element: Sendable> {
  private(set) var heard: [Element] = []
  private(set) var task: Task<Void, Never>?

  init(_ sequence: @escaping @Sendable () -> StoreSequence<Element>) {
    task = Task.detached {
      for await element in sequence() { await self.hear(element) }
    }
  }

  private func hear(_ element: Element) { heard.append(element) }
}

extension Listener<VerificationResult<Transaction>> {
  convenience init() { self.init { Transaction.updates } }

  var transactions: [Transaction] { heard.map(\.unsafePayloadValue) }
}
