import ShopbellStoreKit
import ShopbellTesting
import Testing

/// What has listened is the whole process's state, so the tests of standard error each get one.
@Suite struct SingletonTests {
  final class Till: NSObject, SKPaymentTransactionObserver {
    func paymentQueue(_ queue: SKPaymentQueue, updatedTransactions all: [SKPaymentTransaction]) {}
  }

  /// Plays one test, in which the app may start to listen and the store then sends an update.
  @MainActor static func play(_ listen: @MainActor () -> Void = {}) async throws {
    try await StoreKitSession(catalog: catalog).run { store in
      listen()
      try await store.perform(.buy("alice", "unlock"))
    }
  }

  static func hints(in result: ExitTest.Result?) -> [Substring] {
    String(decoding: result?.standardErrorContent ?? [], as: UTF8.self).split(separator: "\n")
      .filter { $0.contains("singleton") && $0.contains("shopbell check-app") }
  }

  @Test func aLoopThatAnEarlierSessionEndedIsReportedOnce() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      try await SingletonTests.play { _ = Listener() }
      try await SingletonTests.play()
      try await SingletonTests.play()
    }
    #expect(Self.hints(in: result).map { $0.contains("a loop over updates") } == [true])
  }

  @Test func anObserverThatOutlivesItsSessionIsNamed() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      @MainActor func playTwice() async throws {
        let till = SingletonTests.Till()
        defer { withExtendedLifetime(till) {} }
        try await SingletonTests.play { SKPaymentQueue.default().add(till) }
        try await SingletonTests.play()
      }
      try await playTwice()
    }
    #expect(Self.hints(in: result).map { $0.contains("the observer Till") } == [true])
  }

  @Test func nothingIsSaidWithoutASignOfASingleton() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      try await SingletonTests.play()
      try await SingletonTests.play { SKPaymentQueue.default().add(SingletonTests.Till()) }
      try await SingletonTests.play()
      try await SingletonTests.play { _ = Listener() }
      try await SingletonTests.play { _ = Listener() }
      try await StoreKitSession(catalog: catalog).run { _ in _ = try await buy("unlock") }
    }
    #expect(Self.hints(in: result).isEmpty)
  }

  /// The filter lets the failure through, and so fails this test, unless it carries the hint.
  @Test(
    .filterIssues { !$0.comments.contains { $0.rawValue.contains("shopbell check-app") } },
    .storeKit(catalog))
  func theTraitAddsTheHintToAFailure() async throws {
    try await Self.play { _ = Listener() }
    try await store.perform(.buy("alice", "unlock"))
    Issue.record("the app is still locked")
  }
}
