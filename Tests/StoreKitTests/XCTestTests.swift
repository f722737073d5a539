import ShopbellStoreKit
import ShopbellTesting
import XCTest

final class XCTestTests: XCTestCase {
  override func setUp() async throws { try await StoreKitSession(catalog: catalog).open() }
  override func tearDown() async throws { try StoreKitSession.current.close() }

  func testARefundReachesADetachedListener() async throws {
    let updates = await Listener()
    try await buy("unlock")
    try await store.perform(.refund("alice", "unlock"))
    let revoked = await updates.transactions.map { $0.revocationDate != nil }
    XCTAssertEqual(revoked, [true])
  }

  func testEachTestStartsWithAnEmptyStore() async throws {
    try await buy("pass")
    let history = await productIDs(Transaction.all)
    XCTAssertEqual(history, ["pass"])
  }
}
