import ShopbellTesting
import StandInStoreKit
import StandInSwiftUI
import Testing

private let catalog = try! Catalog(named: "Scenarios/Products.storekit")

@MainActor @Suite(.storeKit(catalog)) struct PurchaseActionTests {
  @Environment(\.purchase) private var purchase

  @Test func theEnvironmentsActionBuysFromTheStore() async throws {
    let coins = try #require(try await Product.products(for: ["coins"]).first)
    _ = try await purchase(coins, options: [.quantity(3)])
    let latest = await StoreKit.Transaction.latest(for: "coins")
    #expect(try latest?.payloadValue.purchasedQuantity == 3)
  }
}
