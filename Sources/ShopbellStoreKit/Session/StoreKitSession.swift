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
public final class StoreKitSession: Sendable {
  /// The device that the app runs on.
  public let device: SimulatedDevice

  let backend: any StoreBackend
  let errands: Errands = Errands()
  /// The calls that failed, while this session was open, because they could not tell their store.
  let strayCalls: Mutex<Set<String>> = Mutex([])
  private let currentLaunch = Mutex<Launch?>(nil)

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
  public convenience init(device: SimulatedDevice) { self.init(device: device, backend: device) }

  package init(device: SimulatedDevice, backend: any StoreBackend) {
    self.device = device
    self.backend = backend
  }

  /// The store.
  public var simulator: StoreSimulator { device.simulator }
  /// The store's time, for an app that takes a clock in place of `Date()`.
  public var clock: any StoreClock { simulator.clock }

  var launch: Launch? { currentLaunch.withLock { $0 } }

  /// Opens the session, runs `body` with this store, and closes it. Any number may run at once.
  public nonisolated(nonsending) func run<Value>(
    _ body: nonisolated(nonsending) (StoreKitSession) async throws -> Value
  ) async throws -> Value {
    try await open()
    let value: Value
    do {
      value = try await Self.$scoped.withValue(self) { try await body(self) }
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
    guard Self.register(self) else { throw StoreKitSessionError("the session is already open") }
    do {
      try await connect()
    } catch {
      Self.unregister(self)
      throw error
    }
  }

  /// Ends the app's `for await` loops. Whatever the app still asks of this store gets no answer.
  ///
  /// - Throws: ``StoreKitSessionError`` if a call meanwhile could not tell which store it meant.
  public func close() throws {
    Self.unregister(self)
    currentLaunch.withLock { $0.take() }?.end()
    try reportStrayCalls()
  }

  /// Ends the app's `for await` loops, as quitting does. The next one to start gets every
  /// unfinished transaction, so make your store object anew after this call.
  public func relaunch() async throws {
    try await settle(awaitingListener: false)
    try await connect()
  }

  /// Performs actions, and after each waits until the app has dealt with it.
  public func perform(_ actions: StoreAction...) async throws {
    try await settle(awaitingListener: false)
    for action in actions {
      try simulator.perform(action)
      try await settle()
    }
  }

  private func connect() async throws {
    currentLaunch.withLock { $0.take() }?.end()
    let launch = try await Launch(device: device, backend: backend)
    currentLaunch.withLock { $0 = launch }
  }
}

/// A ``StoreKitSession`` is missing, ambiguous or stuck. The description gives the remedy.
public struct StoreKitSessionError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// The cause and the remedy.
  public let description: String

  package init(_ description: String) { self.description = description }

  /// The cause and the remedy.
  public var errorDescription: String? { description }
}
