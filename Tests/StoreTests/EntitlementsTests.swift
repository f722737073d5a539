import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite struct EntitlementsTests {
  @Test func aPurchaseIsGrantedAndFinishedWhenItReturns() async throws {
    let app = try await EntitledApp(makeStore())
    #expect(app.entitlements.access(to: "unlock") == .no)
    try await app.buy("unlock")
    #expect(
      app.entitlements.access(to: "unlock") == .yes && app.entitlements.expiry(of: "unlock") == nil)
    #expect(app.changes.items.last?.gained == ["unlock"])
    #expect(try app.unfinished == 0)
  }

  @Test func accessIsALiveValue() async throws {
    let app = try await EntitledApp(makeStore())
    let answers = app.entitlements.liveAccess(to: "unlock").removeDuplicates().prefix(3).stream()
    try await app.buy("unlock")
    #expect(app.entitlements.liveProductIds.value == ["unlock"])
    try await app.after("refund a unlock")
    #expect(await answers.reduce(into: []) { $0.append($1) } == [Access.no, .yes, .no])
  }

  @Test func aConsumableIsWrittenOnceAcrossDuplicatesAndLaunches() async throws {
    let (store, disk) = (try makeStore(), Disk())
    do {
      let app = try await EntitledApp(store, disk: disk)
      try await app.buy("coins", quantity: 3)
      try await app.after("redeliver a coins; advance 1 day; redeliver a coins")
    }
    let app = try await EntitledApp(store, disk: disk)
    try await app.after("redeliver a coins")
    #expect(app.entitlements.units(of: "coins") == 3 && disk.writes.items.count == 1)
  }

  @Test(arguments: ["read", "write"]) func nothingIsFinishedWhileStorageFails(fault: String)
    async throws
  {
    let disk = Disk()
    disk.fault.append(fault)
    let app = try await EntitledApp(makeStore(), disk: disk)
    try await app.buy("coins")
    #expect(try app.unfinished == 1 && app.entitlements.units(of: "coins") == 0)
    #expect(!app.failures.items.isEmpty)
    disk.fault.take()
    await app.entitlements.refresh()
    #expect(try app.unfinished == 0 && app.entitlements.units(of: "coins") == 1)
  }

  @Test func whatFailsVerificationIsNeitherGrantedNorFinished() async throws {
    let app = try await EntitledApp(makeStore("inject-error verification invalid-signature"))
    try await app.buy("unlock")
    #expect(try app.entitlements.access(to: "unlock") == .no && app.unfinished == 1)
    #expect(app.failures.items.first?.error is VerificationFailure)
  }

  @Test(arguments: [false, true]) func aRefundUnderASeenIdIsHonoured(whileQuit: Bool) async throws {
    let app = try await EntitledApp(makeStore())
    try await app.buy("unlock")
    try await app.buy("coins")
    let (quit, launch) = whileQuit ? ("quit a", "launch a") : ("", "")
    #expect(try await app.after("\(quit); refund a unlock; refund a coins; \(launch)") == [])
    #expect(app.entitlements.units(of: "coins") == 0)
    #expect(
      try await app.after("\(quit); reverse-refund a unlock; reverse-refund a coins; \(launch)")
        == ["unlock"])
    #expect(app.entitlements.units(of: "coins") == 1)
  }

  @Test func aStaleCopyCannotUndoARefund() async throws {
    let app = try await EntitledApp(makeStore())
    let bought = try await app.queue.purchase(Payment(productId: "unlock"))
    try await app.after("refund a unlock")
    app.entitlements.paymentQueue(app.queue, didUpdate: [bought])
    #expect(try await app.after("") == [])
  }

  @Test func accessLastsThroughGraceAndNotThroughRetry() async throws {
    let app = try await EntitledApp(makeStore("grace 16 days; buy a pro.monthly; fail-billing a"))
    #expect(try await app.after("advance 1 month; advance 15 days") == ["pro.monthly"])
    #expect(try await app.after("advance 1 day") == [])
    #expect(try await app.after("fix-billing a") == ["pro.monthly"])
  }

  @Test func renewalsAndUpgradesNeverFlicker() async throws {
    let app = try await EntitledApp(makeStore("buy a basic.yearly"))
    app.changes.take()
    try await app.after("advance 3 years")
    #expect(app.changes.items.isEmpty)
    try await app.buy("pro.monthly")
    #expect(app.changes.items.map(\.productIds) == [["pro.monthly"]])
    #expect(try await app.after("cancel a pro.monthly; advance 1 month") == [])
  }

  @Test func itWakesWhenANonRenewingPassEndsAndPassesAddUp() async throws {
    let app = try await EntitledApp(makeStore())
    try await app.buy("pass")
    try await app.buy("pass")
    #expect(try await app.after("advance 59 days") == ["pass"])
    #expect(try await app.after("advance 1 day") == [])
    #expect(app.changes.items.last?.lost == ["pass"])
  }

  @Test func anotherUsersPurchaseIsLeftForThem() async throws {
    let (store, first, second) = (try makeStore(), UUID(), UUID())
    let other = try await EntitledApp(store, user: second)
    try await other.buy("coins", user: first)
    #expect(try other.entitlements.units(of: "coins") == 0 && other.unfinished == 1)
    let owner = try await EntitledApp(store, user: first)
    #expect(try owner.entitlements.units(of: "coins") == 1 && owner.unfinished == 0)
  }

  @Test func offlineItAnswersYesFromSavedGrantsAndOtherwiseUnknown() async throws {
    struct Unreachable: StoreBackend {
      let error = PaymentError(.network, "offline")
      func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) throws -> CancelToken {
        throw error
      }
      func products(for ids: [String]) throws -> [StoreProduct] { throw error }
      func purchase(
        _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
      ) throws -> PurchaseOutcome { throw error }
      func finish(transactionId: String) throws { throw error }
      func restore() throws -> [Signed<TransactionInfo>] { throw error }
      func snapshot() throws -> PurchaseSnapshot { throw error }
    }
    let (store, disk) = (try makeStore("buy a unlock"), Disk())
    _ = try await EntitledApp(store, disk: disk)
    let offline = try await EntitledApp(store, disk: disk, backend: Unreachable())
    #expect(offline.entitlements.access(to: "unlock") == .yes)
    #expect(offline.entitlements.access(to: "pro.monthly") == .unknown)
  }

  @Test func itFollowsSharingExtensionsForcedExpiryAndDeletion() async throws {
    let app = try await EntitledApp(makeStore("buy parent unlock; buy a pro.monthly no-renewal"))
    #expect(try await app.after("share parent a") == ["unlock", "pro.monthly"])
    #expect(
      try await app.after("unshare parent a; extend a pro.monthly 5 days; advance 35 days") == [
        "pro.monthly"
      ])
    #expect(try await app.after("expire a pro.monthly; buy a unlock") == ["unlock"])
    #expect(try await app.after("delete a unlock") == [])
  }

  @Test func theSystemClockFiresADateThatHasPassed() async {
    let (fired, fire) = AsyncStream.makeStream(of: Int.self)
    let alarm = SystemClock().wake(at: .distantPast) { fire.yield(1) }
    #expect(await fired.first { _ in true } == 1)
    alarm.cancel()
  }
}
