import Foundation
import ShopbellSimulator
import ShopbellStore
import Testing

/// Two users of an app share one Apple account, so the store may answer Ben with Ann's purchase.
@Suite struct SharedAccountTests {
  let ann = UUID()
  let ben = UUID()

  func codes(_ app: EntitledApp) -> [PaymentError.Code?] {
    app.failures.take().map { ($0.error as? PaymentError)?.code }
  }

  @Test func eachTapThatGetsAnothersUnfinishedCoinsIsReported() async throws {
    let store = try makeStore("buy a coins token=\(ann) unfinished")
    let bens = try await EntitledApp(store, user: ben)
    #expect(bens.failures.items.isEmpty)
    for _ in 1...3 {
      try await bens.buy("coins", user: ben)
      #expect(bens.failures.items.map { "\($0.error)".contains("another user's") } == [true])
      #expect(codes(bens) == [.notEntitled])
    }
    #expect(try bens.entitlements.units(of: "coins") == 0 && bens.unfinished == 1)
    try store.run("expect a charged 0.99")

    #expect(try await EntitledApp(store, user: ann).entitlements.units(of: "coins") == 1)
    try await bens.buy("coins", user: ben)
    #expect(bens.entitlements.units(of: "coins") == 1 && bens.failures.items.isEmpty)
  }

  @Test(
    arguments: [
      ("unlock", "unlock"), ("pro.monthly", "pro.monthly"), ("pro.monthly", "basic.monthly"),
    ], [true, false])
  func soIsWhatAnotherOwns(products: (owned: String, tapped: String), withToken: Bool) async throws
  {
    let store = try makeStore("buy a \(products.owned) token=\(ann)")
    let bens = try await EntitledApp(store, user: ben)
    try await bens.buy(products.tapped, user: withToken ? ben : nil)
    #expect(codes(bens) == [.notEntitled] && bens.entitlements.productIds.isEmpty)
  }

  @Test func soIsARestoreThatBringsAnothersPurchase() async throws {
    let store = try makeStore("buy a unlock token=\(ann); buy a pro.monthly token=\(ben)")
    let bens = try await EntitledApp(store, user: ben)
    try await bens.queue.restore()
    #expect(codes(bens) == [.notEntitled] && bens.entitlements.productIds == ["pro.monthly"])
  }
}
