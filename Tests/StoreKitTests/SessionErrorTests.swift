import ShopbellStoreKit
import ShopbellTesting
import Testing

@Suite struct SessionErrorTests {
  static func code(of body: () async throws -> Void) async -> StoreKitSessionError.Code? {
    await #expect(throws: StoreKitSessionError.self) { try await body() }?.code
  }

  @Test func misuseOfASessionHasItsCode() async throws {
    let coins = try await StoreKitSession(catalog: catalog).run { session in
      #expect(await Self.code { try await session.open() } == .alreadyOpen)
      return try await product("coins")
    }
    #expect(await Self.code { _ = try await coins.purchase() } == .closed)
    #expect(await Self.code { _ = try Catalog(named: "Nope.storekit") } == .catalogNotFound)
  }

  /// It depends on how many sessions the process has open, so it gets a process of its own.
  @Test func aMissingStoreAndAnAmbiguousOneHaveTheirCodes() async {
    await #expect(processExitsWith: .success) {
      let missing = await SessionErrorTests.code { try await AppStore.sync() }
      let sessions = try (0..<2).map { _ in try StoreKitSession(catalog: catalog) }
      for session in sessions { try await session.open() }
      let ambiguous = await SessionErrorTests.code { try await AppStore.sync() }
      let reported = await SessionErrorTests.code { try sessions[0].close() }
      precondition([missing, ambiguous, reported] == [.noStore, .ambiguousStore, .ambiguousStore])
    }
  }
}
