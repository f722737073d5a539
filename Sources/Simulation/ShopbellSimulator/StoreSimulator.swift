import Foundation
import ShopbellEvents
import ShopbellStore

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
///
/// An observer may act on the store. During an advance it hears of changes in batches, after the
/// clock has moved on, so to react to a renewal on its own day, advance one period at a time.
///
/// The clock counts whole seconds, and ends in the year 9000. Changes made to one customer in one
/// instant get `signedDate`s a millisecond apart, so that a reader can always order them.
public final class StoreSimulator: Sendable {
  /// Where the clock starts unless you say otherwise: 1 January 2027, at midnight UTC.
  public static let defaultStart: Date = Date(timeIntervalSince1970: 1_798_761_600)
  /// The app's bundle id unless you say otherwise.
  public static let defaultBundleId: String = "com.example.app"

  /// What the store sells.
  public let catalog: Catalog
  /// The app that the store's transactions name.
  public let bundleId: String
  /// `Sandbox` if the store has a signer, and `LocalTesting` if not. A server may choose `Production`.
  public let environment: StoreEnvironment
  /// The center that carries the store's events. The simulator is their sender.
  public let center: EventCenter

  package let appAppleId: Int64
  package let signer: (any PayloadSigner)?
  let offerVerifier: (any OfferVerifier)?
  let store: LockedStore
  let runningClock: RunningClock
  /// How many due changes one commit may hold. It bounds memory, and a disk wants fewer commits.
  let stepLength: Int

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
  ///   - ledger: Makes it durable. A ledger in use keeps its own time, time zone, seed and
  ///     conditions; ``StoreAction/reset`` takes the catalog's conditions again. A subscription
  ///     whose product has left the catalog expires as no longer for sale.
  ///   - center: Carries its events.
  ///   - realClock: The time that ``StoreAction/runClock(monthLength:)`` follows.
  public convenience init(
    catalog: Catalog, bundleId: String = defaultBundleId, start: Date = defaultStart, seed: Int = 0,
    signer: (any PayloadSigner)? = nil, offerVerifier: (any OfferVerifier)? = nil,
    ledger: (any Ledger)? = nil, center: EventCenter = EventCenter(),
    realClock: any StoreClock = SystemClock()
  ) throws {
    let app = AppIdentity(bundleId: bundleId, environment: signer == nil ? .localTesting : .sandbox)
    try self.init(
      catalog: catalog, app: app, start: start, seed: seed, signer: signer,
      offerVerifier: offerVerifier, ledger: ledger, center: center, realClock: realClock,
      attachment: nil)
  }

  package init(
    catalog: Catalog, app: AppIdentity, start: Date, seed: Int, signer: (any PayloadSigner)?,
    offerVerifier: (any OfferVerifier)?, ledger: (any Ledger)?, center: EventCenter,
    realClock: any StoreClock, attachment: (any StoreAttachment)?
  ) throws {
    guard IdScheme.seeds.contains(seed), StoreTime.range.contains(start) else {
      throw ActionError(
        .invalidArgument, "the seed must be from 0 to 999,999, and the start from 1970 to 9000")
    }
    let state = StoreState(
      catalog: catalog, seed: seed, start: start, journal: attachment?.journal ?? Journal())
    let rules = StoreRules(state, app: app, signer: signer, attachment: attachment)
    (self.catalog, self.center) = (catalog, center)
    (self.signer, self.offerVerifier) = (signer, offerVerifier)
    (bundleId, appAppleId, environment) = (app.bundleId, app.appleId, app.environment)
    store = LockedStore(rules, ledger: ledger)
    runningClock = RunningClock(realClock: realClock)
    stepLength = ledger == nil ? 128 : 4096
    try commit { _ in }
  }

  /// The store's clock, to give to `Entitlements`.
  public var clock: any StoreClock { store.clock }

  /// The simulated time.
  public var now: Date { store.clock.now }

  // MARK: Acting

  /// Performs actions in order.
  ///
  /// - Throws: ``ActionError`` for the first impossible action, which changes nothing and leaves
  ///   the earlier ones standing; or the ledger's own error.
  public func perform(_ actions: StoreAction...) throws {
    try perform(actions)
  }

  /// Performs a list of actions in order, and stops at the first impossible one.
  public func perform(_ actions: [StoreAction]) throws {
    for action in actions {
      var run = ActionRun(action, in: self)
      while try !run.step() {}
    }
  }

  /// Performs a scenario's steps in order.
  ///
  /// - Throws: ``ScenarioError`` at the first impossible action or failed `expect`. The steps
  ///   before it stand.
  public func run(_ scenario: Scenario) throws {
    for step in scenario.steps { try step.namingLine { try perform(step.action) } }
  }

  /// Reads scenario text, checks all of it, and then performs it.
  public func run(_ text: String) throws {
    try run(Scenario(text, catalog: catalog))
  }

  func runClock(monthLength: Duration?) throws {
    let length = monthLength ?? catalog.settings.monthLength
    guard length ?? .seconds(1) >= .milliseconds(10) else {
      throw ActionError(.invalidArgument, "a month must last at least 10 milliseconds")
    }
    runningClock.start(monthLength: length) { [weak self] seconds in
      (try? self?.perform(.advance(by: .seconds(seconds)))) != nil
    }
  }

  /// A customer's device, to give to a `PaymentQueue`.
  ///
  /// From the first such call on, that customer's transactions wait for your app to finish them.
  /// Until then a stand-in app finishes them, without verifying them, unless it is quit.
  /// - Parameters:
  ///   - customer: Whose device it is.
  ///   - name: Which of their devices. By default it is their first, which is called "phone".
  public func device(for customer: String, named name: String? = nil) throws -> SimulatedDevice {
    try transact { store in
      let (devices, owner) = (store.state.devices, try store.customers.findOrAdd(customer))
      let key = try devices.findOrAdd(name, of: owner)
      devices.attachOwnApp(for: owner)
      return SimulatedDevice(
        simulator: self, customer: customer, name: devices.name(of: key), key: key,
        wipeCount: store.wipeCount)
    }
  }

  // MARK: Asking

  /// The names of the customers, in order of first mention.
  public func customers() throws -> [String] { try transact { $0.customers.names } }

  /// All that the store knows about a customer. Asking about a new one does not create them.
  public func account(of customer: String) throws -> CustomerAccount {
    try read(customer) { $0.accounts.account(of: $1) }
  }

  /// The error that is injected into a call, if any.
  public func injectedError(for call: SimulatedCall) throws -> PaymentError? {
    try transact { $0.state.conditions.injectedError(for: call) }
  }

  /// A customer's PKCS#7 app receipt, as of now. It needs a simulator that has a signer.
  ///
  /// Like Apple's, it holds every transaction except finished consumables.
  /// - Parameters:
  ///   - customer: Whose receipt it is.
  ///   - deviceId: The bytes that the receipt's device hash is made from.
  public func appReceipt(for customer: String, deviceId: Data? = nil) throws -> Data {
    guard let signer else {
      throw ActionError(.notApplicable, "an app receipt needs a simulator that has a signer")
    }
    return try signer.sign(read(customer) { $0.accounts.receipt(of: $1) }, deviceId: deviceId)
  }

  /// Takes in what other processes have written to the ledger. Every other call does so too.
  public func refresh() throws {
    try transact { _ in }
  }

  /// Asks about a customer without creating them.
  func read<Value: Sendable>(_ name: String, _ body: (StoreRules, CustomerKey) -> Value) throws
    -> Value
  {
    try transact { store in
      if let key = store.customers.find(name) { return body(store, key) }
      defer { store.rollBack() }
      return body(store, try store.customers.findOrAdd(name))
    }
  }

  // MARK: Committing

  /// Whether a paced advance has more to do at the present instant.
  package var isWithinInstant: Bool {
    store.changeUnstored { $0.timekeeping.isPausedWithinInstant }
  }

  /// Runs `body` on a store in which nothing is overdue, and leaves nothing overdue.
  package func transact<Value: Sendable>(_ body: (StoreRules) throws -> Value) throws -> Value {
    try commit { store in
      store.timekeeping.catchUp()
      let value = try body(store)
      store.timekeeping.catchUp()
      return value
    }
  }

  /// How often the store has been wiped.
  package var wipeCount: Int { store.changeUnstored(\.wipeCount) }

  /// Reads or changes what belongs to this process alone, which works even while the ledger fails.
  package func withUnstoredState<Value: Sendable>(_ body: (StoreRules) -> Value) -> Value {
    store.changeUnstored(body)
  }

  /// Locks, runs the rules, commits and unlocks, and only then tells anybody.
  func commit<Value: Sendable>(_ body: (StoreRules) throws -> Value) throws -> Value {
    let (result, news) = store.transact(body)
    for (connection, update) in news.pushes {
      center.post(StoreUpdatePushed(update: update), from: connection)
    }
    // Renewals go out first, so that an app that wakes at expiry finds its renewal waiting.
    if news.hasTimeMoved { store.clock.ringAlarms() }
    for entry in news.entries {
      center.post(entry, from: self)
      if let notification = entry.notification { center.post(notification, from: self) }
    }
    return try result.get()
  }
}
