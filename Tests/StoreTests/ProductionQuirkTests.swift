import Foundation
import ShopbellSimulator
import ShopbellStore
import Testing

/// One 30-day period arrives as transaction 1, and again as transaction 2.
@Suite struct ProductionQuirkTests {
  let backend = ScriptedBackend()
  let disk = Disk()
  /// It supplies the clock and the bundle id, and nothing else.
  let store: StoreSimulator

  init() throws { store = try makeStore() }

  func day(_ number: Double) -> Date { StoreSimulator.defaultStart + number * 86_400 }

  /// A transaction of the period, signed now.
  func period(_ id: String, endingOnDay end: Double = 30, isRefunded: Bool = false)
    -> TransactionInfo
  {
    var info = TransactionInfo(
      transactionId: id, productId: "pro", type: .autoRenewable, purchaseDate: day(0))
    (info.originalTransactionId, info.webOrderLineItemId) = ("1", "900")
    (info.bundleId, info.environment, info.signedDate) = (store.bundleId, .localTesting, store.now)
    (info.expiresDate, info.revocationDate) = (day(end), isRefunded ? day(2) : nil)
    return info
  }

  /// Renewal info that has no `expirationIntent`, signed now.
  func renewal(endingOnDay end: Double) -> RenewalInfo {
    var info = RenewalInfo(originalTransactionId: "1", productId: "pro", autoRenewStatus: .on)
    (info.environment, info.signedDate, info.renewalDate) = (.localTesting, store.now, day(end))
    return info
  }

  func launch() async throws -> EntitledApp {
    try await EntitledApp(store, disk: disk, backend: backend)
  }

  /// An app that has had the period under both ids, on day 2.
  func appWithRepeat(relaunching: Bool = false) async throws -> EntitledApp {
    var app = try await launch()
    backend.push(new: [period("1")])
    try await app.after("")
    try await app.after("advance 1 day")
    backend.hold([period("2")])
    if relaunching { app = try await launch() }
    app.changes.take()
    backend.push(new: [period("2")])
    try await app.after("")
    try await app.after("advance 1 day")
    return app
  }

  @Test(arguments: [false, true])
  func theRepeatIsFinishedAndGrantsNothingMore(relaunching: Bool) async throws {
    let app = try await appWithRepeat(relaunching: relaunching)
    #expect(backend.finishedIds.items == ["1", "2"])
    #expect(disk.writes.items.map(\.transactionId) == ["1"])
    #expect(app.entitlements.expiry(of: "pro") == day(30))
    #expect(app.changes.items.isEmpty && app.failures.items.isEmpty)
  }

  @Test func bothIdsInOneUpdateMakeOneGrantAndWaitForItsWrite() async throws {
    let app = try await launch()
    disk.fault.append("write")
    backend.push(new: [period("1"), period("2")])
    try await app.after("")
    #expect(backend.finishedIds.items.isEmpty)
    disk.fault.take()
    backend.hold([period("2")])
    await app.entitlements.refresh()
    #expect(backend.finishedIds.items == ["1", "2"] && disk.writes.items.count == 1)
  }

  @Test(arguments: [("1", "2"), ("2", "1")])
  func aRefundUnderEitherIdTakesBackTheOneGrant(id: String, other: String) async throws {
    let app = try await appWithRepeat()
    backend.push(revoked: [period(id, isRefunded: true)])
    #expect(try await app.after("advance 1 day") == [])
    backend.push(new: [period(other)])
    #expect(try await app.after("") == [])
    backend.hold([period(other), period(id, isRefunded: true)])
    let relaunched = try await launch()
    #expect(relaunched.entitlements.access(to: "pro") == .no)

    try await relaunched.after("advance 1 day")
    backend.push(amended: [period(id)])
    #expect(try await relaunched.after("") == ["pro"])
    #expect(
      disk.writes.items.map { "\($0.transactionId): \($0.units)" } == ["1: 1", "1: 0", "1: 1"])
  }

  @Test(arguments: [("1", "2"), ("2", "1")])
  func anExtensionUnderEitherIdOutlastsTheOtherIdsEnd(id: String, other: String) async throws {
    let app = try await appWithRepeat()
    backend.push(amended: [period(id, endingOnDay: 40)])
    try await app.after("")
    #expect(try await app.after("advance 33 days") == ["pro"])
    backend.hold([period(other)])
    let relaunched = try await launch()
    #expect(relaunched.entitlements.expiry(of: "pro") == day(40))
    #expect(try await relaunched.after("advance 5 days") == [])
    #expect(disk.writes.items.map(\.transactionId) == ["1", "1"])
  }

  @Test func aGrantKeepsItsIdThroughJSON() async throws {
    let app = try await appWithRepeat()
    backend.push(revoked: [period("2", isRefunded: true)])
    try await app.after("")
    let grant = try JSONDecoder().decode(
      Grant.self, from: JSONEncoder().encode(#require(disk.writes.items.last)))
    #expect(grant.transactionId == "1" && grant.transaction.unverifiedPayload.transactionId == "2")
  }

  @Test func aPeriodThatIsCutShortUnderItsNewIdEnds() async throws {
    let app = try await appWithRepeat()
    backend.push(amended: [period("2", endingOnDay: 2)], renewals: [renewal(endingOnDay: 2)])
    #expect(try await app.after("") == [])
  }

  @Test(arguments: [("900", "901"), ("0", "0"), (nil, nil)] as [(String?, String?)])
  func theNextPeriodIsNoRepeat(firstLineItem: String?, secondLineItem: String?) async throws {
    let app = try await launch()
    var (first, second) = (period("1"), period("2", endingOnDay: 60))
    (first.webOrderLineItemId, second.webOrderLineItemId) = (firstLineItem, secondLineItem)
    backend.push(new: [first, second])
    try await app.after("")
    #expect(disk.writes.items.map(\.transactionId) == ["1", "2"])
  }

  @Test func anExpiryWithNoIntentEndsAccess() async throws {
    backend.hold([period("1")], renewals: [renewal(endingOnDay: 30)])
    let app = try await launch()
    #expect(try await app.after("advance 29 days") == ["pro"])
    #expect(try await app.after("advance 1 day") == [])
    backend.push(renewals: [renewal(endingOnDay: 30)])
    try await app.after("")
    #expect(app.entitlements.access(to: "pro") == .no && app.failures.items.isEmpty)
    #expect(app.changes.items.map(\.lost).filter { !$0.isEmpty } == [["pro"]])
  }
}
