import ShopbellStoreKitTest
import XCTest

/// A suite as it is written for Xcode. XCTest runs one test at a time, which the one store needs.
final class SharedStoreTests: XCTestCase {
  private func makeSession() throws -> SKTestSession {
    try SKTestSession(configurationFileNamed: "Products")
  }

  override func setUpWithError() throws { try makeSession().clearTransactions() }

  func testAListenerAndTheHistoryOutliveTheirSession() async throws {
    var updates = Transaction.updates.makeAsyncIterator()
    let unlock = try await makeSession().buyProduct(identifier: "unlock")
    let bought = await updates.next()
    try makeSession().refundTransaction(identifier: UInt(unlock.id))
    let refunded = await updates.next()
    XCTAssertEqual(bought?.unsafePayloadValue.id, unlock.id)
    XCTAssertNotNil(refunded?.unsafePayloadValue.revocationDate)
  }

  func testATimeRateShortensPeriodsAndLeavesDatesReal() async throws {
    try makeSession().timeRate = .oneRenewalEveryMinute
    let plan = try await buy("basic.yearly")
    XCTAssertLessThanOrEqual(plan.purchaseDate, Date())
    XCTAssertEqual(plan.expirationDate, plan.purchaseDate + 60)
  }

  func testANewSessionAppliesTheFilesSettings() throws {
    let first = try makeSession()
    first.askToBuyEnabled = true
    XCTAssertTrue(first.askToBuyEnabled)
    _ = try makeSession()
    XCTAssertFalse(first.askToBuyEnabled)
  }

  func testAnotherFileGivesAnotherStore() async throws {
    try await buy("unlock")
    let other = try SKTestSession(configurationFileNamed: "Wallpapers.storekit")
    let products = try await Product.products(for: ["unlock"])
    XCTAssertEqual(products, [])
    XCTAssertEqual(other.allTransactions(), [])
  }
}
