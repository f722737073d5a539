import Foundation
import ShopbellSimulator
import ShopbellStore
import Synchronization

/// The simulated store that StoreKit's names stand for during one test.
///
/// ```swift
/// try await StoreKitSession(catalog: catalog).run { store in
///   let app = MyStore()
///   try await app.buy("pro.monthly")
///   try await store.perform(.refund("alice", "pro.monthly"))
///   #expect(!app.isPro)
/// }
/// ```
///
/// ## Which store a call means
///
/// 1. A `Product` or a `Transaction` belongs to the store that it came from.
/// 2. Any other call uses the session of its task, which `Task { }` inherits. So does
///    `Task.detached`, which this module shadows for that purpose in the files that import it.
/// 3. A call from no such task, as from a dispatch queue, uses the store of any `SKTestSession`, or
///    else the open session if there is exactly one.
/// 4. Otherwise the call throws, or gives an empty answer if it cannot throw. The remedy goes to
///    standard error, and every open session fails with it.
public final class StoreKitSession: Sendable {
  // Settling counts turns and not seconds, so a busy machine stretches its limits.
  /// Turns taken at full speed. Each later one naps for a millisecond.
  private static let briskTurns: Int = 20
  private static let turnsForListener: Int = 120
  private static let turnsForWork: Int = 1500
  private static let turnLimit: Int = 10_000

  /// The device that the app runs on.
  public let device: SimulatedDevice
  private let client: StoreKitClient
  /// Whether closing may write the hint of a singleton to standard error.
  package let warnsOnClosing: Mutex<Bool> = Mutex(true)
  package var scope: StoreKitScope { StoreKitScope(client: client, session: self) }

  /// Makes a session with a store of its own.
  ///
  /// - Parameters:
  ///   - catalog: What the store sells.
  ///   - customer: The name of the app's customer in actions.
  ///   - start: Where the clock starts. By default that is the present, so that a new subscription
  ///     looks current to an app that compares its dates with `Date()`.
  public convenience init(catalog: Catalog, customer: String = "alice", start: Date? = nil) throws {
    let present = Date(timeIntervalSince1970: Date().timeIntervalSince1970.rounded(.down))
    let simulator = try StoreSimulator(catalog: catalog, start: start ?? present)
    self.init(device: try simulator.device(for: customer))
  }

  /// Makes a session on a device of a store that you set up, for example with a signer.
  public convenience init(device: SimulatedDevice) {
    self.init(device: device, channel: SimulatedDeviceChannel(device: device, backend: device))
  }

  package init(device: SimulatedDevice, channel: any DeviceChannel) {
    self.device = device
    client = StoreKitClient(channel: channel, center: device.simulator.center)
  }

  /// The session of the running test.
  public static var current: StoreKitSession {
    get throws {
      let scope = try StoreKitScope.find(for: "StoreKitSession.current")
      if let session = scope.session { return session }
      throw StoreKitSessionError(.noStore, "the store is in another process, and has no session")
    }
  }

  /// The store.
  public var simulator: StoreSimulator { device.simulator }
  /// The store's time, for an app that takes a clock in place of `Date()`.
  public var clock: any StoreClock { simulator.clock }

  /// Opens the session, runs `body` with this store, and closes it. Any number may run at once.
  public nonisolated(nonsending) func run<Value>(
    _ body: nonisolated(nonsending) (StoreKitSession) async throws -> Value
  ) async throws -> Value {
    try await scope.open()
    let value: Value
    do {
      value = try await StoreKitScope.$ofTask.withValue(scope) { try await body(self) }
    } catch {
      // A call that went astray is the likelier cause, so its error comes first.
      try close()
      throw error
    }
    try close()
    return value
  }

  /// Opens the session with no scope, as XCTest's `setUp` must. Only one can be open that way.
  public func open() async throws {
    try await scope.open()
    // An earlier test's `SKTestSession` is never closed, and would take this test's calls.
    StoreKitScope.shared.withLock { $0 = nil }
  }

  /// Ends the app's `for await` loops. Whatever the app still asks of this store gets no answer.
  ///
  /// - Throws: ``StoreKitSessionError`` if a call meanwhile could not tell which store it meant.
  public func close() throws {
    if warnsOnClosing.withLock({ $0 }) { warnOfSingleton() }
    scope.close()
    try client.reportStrayCalls()
  }

  /// Ends the app's `for await` loops, as quitting does. The next one to start gets every
  /// unfinished transaction, so make your store object anew after this call.
  public func relaunch() async throws {
    try await settle(awaitingListener: false)
    try await client.launch()
  }

  /// Performs actions, and after each waits until the app has dealt with it.
  public func perform(_ actions: StoreAction...) async throws {
    try await settle(awaitingListener: false)
    for action in actions {
      try simulator.perform(action)
      try await settle()
    }
  }

  /// Returns once every update has been through the body of the app's `for await` loops, and the
  /// tasks that the app began on the main actor or with `Task.detached` have had their turn.
  ///
  /// It also waits for purchases and finishes to return. If transactions wait and nobody listens,
  /// it allows about 0.1 seconds for a loop to start. It waits about 1.5 seconds, once, for each
  /// detached task that neither ends nor listens.
  ///
  /// - Throws: ``StoreKitSessionError`` if a loop has not come back for its next element after
  ///   about ten seconds.
  public func settle() async throws { try await settle(awaitingListener: true) }

  /// Settles until a condition holds. Use it for work that the session cannot see, such as a
  /// `Task` that the app starts off the main actor.
  ///
  /// - Throws: ``StoreKitSessionError`` if it still does not hold after ten seconds or more.
  public nonisolated(nonsending) func settle(
    until isDone: nonisolated(nonsending) () async throws -> Bool
  ) async throws {
    for turn in 0..<Self.turnLimit {
      try await settle(awaitingListener: false)
      if try await isDone() { return }
      try await Self.giveWay(turn)
    }
    throw StoreKitSessionError(.conditionNeverHeld, "the condition of settle(until:) never held")
  }

  package func settle(awaitingListener: Bool) async throws {
    var lastQuietCount: Int?
    for turn in 0..<Self.turnLimit {
      try await Self.giveWay(turn)
      // A task that lives on without ever listening must not hold up every later wait too.
      if turn == Self.turnsForWork { client.work.abandonAll() }
      let (count, updates) = (client.work.callCount, client.updates)
      await updates?.queue.settle()
      let isListenerDue =
        awaitingListener && turn < Self.turnsForListener && updates?.awaitsListener == true
      let isQuiet = client.work.isIdle && updates?.unhandled.isIdle != false && !isListenerDue
      if isQuiet && lastQuietCount == count { return try client.reportStrayCalls() }
      lastQuietCount = isQuiet ? count : nil
    }
    throw StoreKitSessionError(
      .stuckLoop,
      "a loop over StoreKit's updates never came back for its next element; "
        + "its body must not wait for the test")
  }

  private static func giveWay(_ turn: Int) async throws {
    if turn >= briskTurns { try await Task.sleep(for: .milliseconds(1)) }
    await Task.yield()
    // The main actor runs jobs in order, so all that were waiting for it have now run.
    await MainActor.run {}
  }
}
