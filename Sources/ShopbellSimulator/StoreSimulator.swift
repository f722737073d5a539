import Foundation
import ShopbellEvents
import ShopbellStore
import Synchronization

/// An App Store of your own, on a clock that you move by hand.
///
/// ```swift
/// let store = try StoreSimulator(catalog: catalog)
/// try store.perform(.buy("alice", "pro.monthly"), .advance(by: .years(1)))
/// try store.account(of: "alice").transactions.count  // 13
/// ```
///
/// The same actions always give the same result, and two simulators share nothing. Each change
/// is posted on ``center`` as a ``TimelineEntry``, and as an ``IssuedNotification`` if a server
/// would be told, before the call that caused it returns.
public final class StoreSimulator: Sendable {
  /// Where the clock starts unless you say otherwise: 1 January 2027, at midnight UTC.
  public static let defaultStart: Date = Date(timeIntervalSince1970: 1_798_761_600)
  /// The app's bundle id unless you say otherwise.
  public static let defaultBundleId: String = "com.example.app"

  /// What the store sells.
  public let catalog: Catalog
  /// The app that the store's transactions name.
  public let bundleId: String
  /// `Sandbox` if the store has a signer, and `LocalTesting` if not.
  public let environment: StoreEnvironment
  /// The center that carries the store's events. The simulator is their sender.
  public let center: EventCenter

  let signer: (any PayloadSigner)?
  let offerVerifier: (any OfferVerifier)?
  let motor: ClockMotor
  /// How many due changes one commit may hold. It bounds memory, and a disk wants fewer commits.
  let stretchLength: Int
  private let simulatedClock: ManualClock
  private let bookkeeper: Mutex<Bookkeeper>

  /// Opens a store.
  ///
  /// - Parameters:
  ///   - catalog: What it sells, and the test conditions that it starts with.
  ///   - bundleId: The app that its transactions name.
  ///   - start: Where the clock starts.
  ///   - seed: From 0 to 999,999. Stores with different seeds have no id in common.
  ///   - signer: Signs its payloads. With none, only `LocalTestingVerifier` accepts them.
  ///   - offerVerifier: Checks the signatures of promotional offers. A store with no signer and
  ///     no offer verifier takes any signature.
  ///   - ledger: Makes it durable. A ledger in use keeps its own time, seed and conditions.
  ///   - center: Carries its events.
  ///   - realClock: The time that ``StoreAction/runClock(monthLength:)`` follows.
  public convenience init(
    catalog: Catalog, bundleId: String = defaultBundleId, start: Date = defaultStart, seed: Int = 0,
    signer: (any PayloadSigner)? = nil, offerVerifier: (any OfferVerifier)? = nil,
    ledger: (any Ledger)? = nil, center: EventCenter = EventCenter(),
    realClock: any StoreClock = SystemClock()
  ) throws {
    try self.init(
      catalog: catalog, bundleId: bundleId, start: start, seed: seed, signer: signer,
      offerVerifier: offerVerifier, ledger: ledger, center: center, realClock: realClock,
      server: nil)
  }

  init(
    catalog: Catalog, bundleId: String, start: Date, seed: Int, signer: (any PayloadSigner)?,
    offerVerifier: (any OfferVerifier)?, ledger: (any Ledger)?, center: EventCenter,
    realClock: any StoreClock, server: ServerLog?
  ) throws {
    guard (0...999_999).contains(seed), StoreState.clockRange.contains(start) else {
      throw ActionError(
        .invalidArgument, "the seed must be from 0 to 999,999, and the start from 1970 to 9000")
    }
    let record = StoreRecord(seed: seed, start: start, settings: catalog.settings)
    var state = StoreState(catalog: catalog, bundleId: bundleId, signer: signer, store: record)
    state.server = server
    self.catalog = catalog
    self.bundleId = bundleId
    self.center = center
    self.signer = signer
    self.offerVerifier = offerVerifier
    environment = state.environment
    motor = ClockMotor(realClock: realClock)
    stretchLength = ledger == nil ? 128 : 4096
    simulatedClock = ManualClock(now: record.now)
    bookkeeper = Mutex(Bookkeeper(state: state, ledger: ledger))
    try commit { _ in }
  }

  /// The store's clock, to give to `Entitlements`.
  public var clock: any StoreClock { simulatedClock }

  /// The simulated time.
  public var now: Date { simulatedClock.now }

  /// A customer's device, to give to a `PaymentQueue`.
  ///
  /// From the first such call on, that customer's transactions wait for your app to finish them.
  /// Until then a stand-in app finishes them.
  /// - Parameters:
  ///   - customer: Whose device it is.
  ///   - name: Which of their devices. By default it is their first, which is called "phone".
  public func device(for customer: String, named name: String? = nil) throws -> SimulatedDevice {
    try transact { state in
      let owner = try state.customer(customer)
      let key = DeviceKey(customer: owner, device: try state.device(name, of: owner))
      if !state.customers[owner].hasOwnApp { state.customers[owner].hasOwnApp = true }
      return SimulatedDevice(simulator: self, customer: customer, name: state[key].name, key: key)
    }
  }

  /// Takes in what other processes have written to the ledger. Every other call does so too.
  public func refresh() throws {
    try transact { _ in }
  }

  /// Runs `body` on a store in which nothing is overdue, and leaves nothing overdue.
  func transact<Value: Sendable>(_ body: (inout StoreState) throws -> Value) throws -> Value {
    try commit { state in
      state.runDue(until: state.now)
      let value = try body(&state)
      state.runDue(until: state.now)
      return value
    }
  }

  /// Locks, runs the rules, commits and unlocks, and only then tells anybody.
  func commit<Value: Sendable>(_ body: (inout StoreState) throws -> Value) throws -> Value {
    let (outcome, hasTimeMoved) = bookkeeper.withLock { bookkeeper in
      let outcome = bookkeeper.transact { state in
        let value = try body(&state)
        if state.server != nil { state.fileChanges() }
        return value
      }
      return (outcome, simulatedClock.set(bookkeeper.state.now))
    }
    for (connection, update) in outcome.announcements.deliveries {
      center.post(StoreUpdatePushed(update: update), from: connection)
    }
    // Renewals go out first, so that an app that wakes at expiry finds its renewal waiting.
    if hasTimeMoved { simulatedClock.ringAlarms() }
    for entry in outcome.announcements.entries {
      center.post(entry, from: self)
      if let notification = entry.notification { center.post(notification, from: self) }
    }
    return try outcome.result.get()
  }

  func disconnect(_ connection: DeviceConnection, from key: DeviceKey) {
    changeUnstored { $0.disconnect(connection, from: key) }
  }

  /// Changes what belongs to this process alone, which works even while the ledger fails.
  func changeUnstored(_ body: (inout StoreState) -> Void) {
    bookkeeper.withLock { body(&$0.state) }
  }
}
