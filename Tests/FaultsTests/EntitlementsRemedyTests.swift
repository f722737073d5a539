import Foundation
import ShopbellTesting
import Testing

/// What `Entitlements` does where only the app's author can supply the answer.
@Suite struct EntitlementsRemedyTests {
  let store = try! StoreSimulator(catalog: catalog)
  let queue: PaymentQueue
  let recorder: EventRecorder
  let user = UUID()

  init() throws {
    queue = PaymentQueue(backend: try store.device(for: "a"))
    recorder = EventRecorder(queue.center)
  }

  var complaints: [String] { recorder.events(of: StoreWorkFailed.self).map { "\($0.error)" } }

  func launch(adoptsTokenless: Bool) async -> Entitlements {
    let entitlements = Entitlements(
      queue: queue, verifier: LocalTestingVerifier(bundleId: store.bundleId),
      grants: MemoryGrantStore(), clock: store.clock, appAccountToken: user,
      adoptsTokenless: adoptsTokenless)
    await queue.settle()
    return entitlements
  }

  func play(_ lines: String...) async throws {
    for line in lines {
      try store.run(line)
      await queue.settle()
    }
  }

  @Test func aTokenlessPurchaseIsReportedWithItsRemedyAndAnotherUsersIsNot() async throws {
    let entitlements = await launch(adoptsTokenless: false)
    try await play("redeem a WELCOME", "buy a unlock token=\(UUID())", "expect a unfinished 2")
    #expect(entitlements.productIds.isEmpty)
    #expect(
      complaints.map { $0.contains("pro.monthly") && $0.contains("adoptsTokenless") } == [true])
  }

  @Test func anAdoptedSubscriptionIsFinishedAndSoCanBeBoughtAgain() async throws {
    let entitlements = await launch(adoptsTokenless: true)
    try await play("redeem a WELCOME", "buy a unlock token=\(UUID())", "advance 3 months")
    #expect(entitlements.productIds == ["pro.monthly"])
    try await play("cancel a pro.monthly", "advance 2 months", "expect a unfinished 1")
    #expect(entitlements.productIds.isEmpty)
    try await queue.purchase(Payment(productId: "pro.monthly", appAccountToken: user))
    #expect(entitlements.productIds == ["pro.monthly"])
    #expect(complaints.isEmpty)
  }

  @Test func aPassOfUnknownLengthIsReportedOnce() async throws {
    let entitlements = await launch(adoptsTokenless: true)
    try await play("buy a pass", "buy a pass", "buy a unlock")
    await entitlements.refresh()
    #expect(entitlements.access(to: "pass") == .unknown)
    #expect(
      complaints.map { $0.contains("for pass;") && $0.contains("nonRenewingDurations") } == [true])
  }
}
