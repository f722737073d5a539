import Foundation
import ShopbellFaults
import ShopbellSimulator
import ShopbellStoreKit
import Testing

extension FaultSearch {
  /// 1 January 2127. StoreKit apps often compare an expiry with `Date()`, and would fail from the
  /// day that the present overtook the store. Its months are as long as those from 2027 on.
  private static let storeKitStart: Date = Date(timeIntervalSince1970: 4_954_435_200)

  /// Sets up a search of an app that calls StoreKit through `ShopbellStoreKit`.
  ///
  /// Each launch gets a session of its own, so the test needs no trait, and the driver no `settle()`.
  /// The clock starts on 1 January 2127, so that nothing has expired by `Date()`.
  ///
  /// Sequences play one at a time. The app should start no detached task that neither ends nor
  /// listens, such as a timer, because each launch would wait about 1.5 seconds for it.
  public static func storeKit<App: AppDriver>(
    catalog: Catalog, launch: @escaping @Sendable (AppLaunch) async throws -> App
  ) -> FaultSearch {
    var search = FaultSearch(catalog: catalog, launch: launch)
    // A call from outside the app's tasks can find its session only if no other is open.
    search.sequencesAtOnce = 1
    search.start = storeKitStart
    search.factory.makeHost = { launch in
      let channel = SimulatedDeviceChannel(device: launch.device, backend: launch.backend)
      let session = StoreKitSession(device: launch.device, channel: channel)
      // A launch is no test, and the search reports what an app failed to hear.
      session.warnsOnClosing.withLock { $0 = false }
      try await session.open()
      return SessionHost(session: session)
    }
    return search
  }

  /// Runs the search, and records the first fault as an issue at the caller's line.
  public func expectNoFault(sourceLocation: SourceLocation = #_sourceLocation) async throws {
    record(try await run(), at: sourceLocation)
  }

  /// Replays a scenario, and records an issue at the caller's line if it breaks a rule.
  public func expectNoFault(
    replaying scenario: String, sourceLocation: SourceLocation = #_sourceLocation
  ) async throws {
    record(try await replay(scenario), at: sourceLocation)
  }

  private func record(_ fault: FaultReport?, at location: SourceLocation) {
    if let fault { Issue.record("\(fault.description)", sourceLocation: location) }
  }
}

private struct SessionHost: AppHost {
  let session: StoreKitSession

  func run<Value: Sendable>(_ body: @Sendable () async throws -> Value) async throws -> Value {
    try await StoreKitScope.$ofTask.withValue(session.scope) { try await body() }
  }

  // The search's own patience covers a listener that starts late.
  func settle() async throws { try await session.settle(awaitingListener: false) }
  func close() throws { try session.close() }
}
