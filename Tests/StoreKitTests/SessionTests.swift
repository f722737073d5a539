import Dispatch
import ShopbellStoreKit
import ShopbellTesting
import Testing

/// Calls StoreKit from where no task-local value reaches.
private func entitlementsFromOutsideAnyTask() async -> [String] {
  await withCheckedContinuation { continuation in
    DispatchQueue.global().async {
      Task { continuation.resume(returning: await productIDs(Transaction.currentEntitlements)) }
    }
  }
}

@Suite struct SessionTests {
  @Test(.storeKit("Scenarios/Products.storekit"), arguments: 1...30)
  func parallelTestsWithDetachedListenersShareNothing(months: Int) async throws {
    let updates = await Listener()
    try await buy("pro.monthly")
    try await store.perform(.advance(by: .months(months)))
    #expect(await updates.heard.count == months)
  }

  @Test(.storeKit(catalog)) func everyFormOfDetachedTaskKeepsItsStore() async throws {
    try await StoreKitSession(catalog: catalog).run { inner in
      let plain = Task.detached(priority: .background) { try? StoreKitSession.current }
      let throwing = Task<StoreKitSession, any Error>.detached(name: "listener") { try .current }
      let onMain = Task.detached { @MainActor in
        MainActor.assertIsolated()
        return try StoreKitSession.current
      }
      let found = try await [plain.value, throwing.value, onMain.value]
      #expect(found.allSatisfy { $0 === inner })
    }
  }

  @Test(.storeKit(catalog)) func aLoopThatBreaksOffOrIsCancelledHoldsNothingUp() async throws {
    let cancelled = await Listener()
    let brief = Task.detached { await Transaction.updates.first { _ in true } }
    try await store.settle()
    await cancelled.task?.cancel()
    await cancelled.task?.value
    try await store.perform(.buy("alice", "unlock"), .buy("alice", "pass"))
    #expect(await brief.value?.unsafePayloadValue.productID == "unlock")
    #expect(await cancelled.heard.isEmpty)
  }

  @MainActor @Test(.storeKit(catalog)) func settlingCanWaitForACondition() async throws {
    let updates = Listener { Transaction.updates }
    let simulator = try store.simulator
    DispatchQueue.global().async { try! simulator.perform(.buy("alice", "unlock")) }
    try await store.settle { !updates.heard.isEmpty }
    #expect(updates.transactions.map(\.productID) == ["unlock"])
  }

  @Test func aClosedSessionSellsNothing() async throws {
    let session = try StoreKitSession(catalog: catalog)
    let coins = try await session.run { _ in try await product("coins") }
    await #expect(throws: StoreKitSessionError.self) { try await coins.purchase() }
    #expect(try session.simulator.account(of: "alice").transactions.isEmpty)
  }

  @Test func aMissingFileIsNamed() {
    let error = #expect(throws: StoreKitSessionError.self) { try Catalog(named: "Nope.storekit") }
    #expect(error?.description.hasPrefix("there is no Nope.storekit in ") == true)
  }

  // These depend on how many sessions the process has open, so each gets a process of its own.

  @Test func aCallWithNoStoreThrowsTheRemedy() async {
    await #expect(processExitsWith: .success) {
      let error = await #expect(throws: StoreKitSessionError.self) { try await AppStore.sync() }
      precondition(error?.description.contains("give the test the .storeKit trait") == true)
    }
  }

  @Test func aCallFromOutsideAnyTaskFindsTheOnlyStore() async {
    await #expect(processExitsWith: .success) {
      let found = try await StoreKitSession(catalog: catalog).run { _ in
        try await buy("unlock")
        return await entitlementsFromOutsideAnyTask()
      }
      precondition(found == ["unlock"])
    }
  }

  @Test func aCallThatCouldMeanEitherStoreGetsNeitherAndFailsBoth() async {
    await #expect(processExitsWith: .success) {
      let sessions = try (0..<2).map { _ in try StoreKitSession(catalog: catalog) }
      for session in sessions {
        try await session.open()
        try session.simulator.perform(.buy("alice", "unlock"))
      }
      let found = await entitlementsFromOutsideAnyTask()
      precondition(found.isEmpty)
      for session in sessions {
        let error = #expect(throws: StoreKitSessionError.self) { try session.close() }
        precondition(error?.description.contains("--no-parallel") == true)
      }
    }
  }
}
