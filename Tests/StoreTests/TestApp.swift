import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore
import TestSupport

func makeStore(_ setup: String = "") throws -> StoreSimulator {
  let file = Repository.root.appending(path: "Scenarios/Products.storekit")
  let store = try StoreSimulator(catalog: Catalog(contentsOf: file))
  try store.run(setup.replacing(";", with: "\n"))
  return store
}

/// Writes down each callback, as in "purchased coins".
final class Listener: TransactionObserver {
  let log: Log<String>
  private let prefix: String

  init(log: Log<String> = Log(), prefix: String = "") {
    self.log = log
    self.prefix = prefix
  }

  func paymentQueue(_ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction]) {
    for item in transactions {
      let cause = item.error.map { " " + $0.code.rawValue } ?? ""
      log.append("\(prefix)\(item.state) \(item.payment.productId)\(cause)")
    }
  }

  func paymentQueue(_ queue: PaymentQueue, didRemove transactions: [PaymentTransaction]) {
    for item in transactions { log.append("removed \(item.payment.productId)") }
  }

  func paymentQueue(_ queue: PaymentQueue, didRevoke transactions: [Signed<TransactionInfo>]) {
    for item in transactions { log.append("revoked \(item.unverifiedPayload.productId)") }
  }

  func paymentQueueDidFinishRestore(_ queue: PaymentQueue) { log.append("restore finished") }

  func paymentQueue(_ queue: PaymentQueue, didFailRestore error: PaymentError) {
    log.append("restore failed")
  }

  func paymentQueue(_ queue: PaymentQueue, didChangeStorefront storefront: StorefrontInfo) {
    log.append("storefront \(storefront.countryCode)")
  }
}

/// One launch of an app that has a queue and a listener, and finishes nothing by itself.
struct QueueApp {
  let store: StoreSimulator
  let device: SimulatedDevice
  let queue: PaymentQueue
  let listener = Listener()

  init(_ store: StoreSimulator, device name: String? = nil) async throws {
    self.store = store
    device = try store.device(for: "a", named: name)
    queue = PaymentQueue(backend: device)
    queue.addObserver(listener)
    await queue.settle()
  }

  /// Runs scenario lines, and returns all that the listener has heard since the last call.
  @discardableResult
  func hear(_ lines: String = "") async throws -> [String] {
    await queue.settle()
    try store.run(lines.replacing(";", with: "\n"))
    await queue.settle()
    return listener.log.take()
  }

  func finishAll() { for item in queue.transactions { queue.finish(item) } }
}

/// Grants in memory, with a record of the writes and a way to make them fail.
final class Disk: GrantStore {
  let writes = Log<Grant>()
  let fault = Log<String>()
  private let grants = MemoryGrantStore()

  func loadGrants() throws -> [Grant] {
    if fault.items.contains("read") { throw POSIXError(.EIO) }
    return grants.loadGrants()
  }

  func save(_ grant: Grant) throws {
    if fault.items.contains("write") { throw POSIXError(.ENOSPC) }
    writes.append(grant)
    grants.save(grant)
  }
}

/// One launch of an app that is built on `Entitlements`.
struct EntitledApp {
  let store: StoreSimulator
  let queue: PaymentQueue
  let entitlements: Entitlements
  let changes = Log<EntitlementsChanged>()
  let failures = Log<StoreWorkFailed>()
  private var tokens: [EventToken] = []

  init(
    _ store: StoreSimulator, disk: Disk = Disk(), user: UUID? = nil,
    backend: (any StoreBackend)? = nil
  ) async throws {
    self.store = store
    queue = PaymentQueue(backend: try backend ?? store.device(for: "a"))
    tokens = [
      queue.center.observe(EntitlementsChanged.self) { [changes] in changes.append($0) },
      queue.center.observe(StoreWorkFailed.self) { [failures] in failures.append($0) },
    ]
    entitlements = Entitlements(
      queue: queue, verifier: LocalTestingVerifier(bundleId: store.bundleId), grants: disk,
      clock: store.clock, appAccountToken: user, nonRenewingDurations: ["pass": .days(30)])
    await queue.settle()
  }

  func buy(_ id: String, quantity: Int = 1, user: UUID? = nil) async throws {
    try await queue.purchase(Payment(productId: id, quantity: quantity, appAccountToken: user))
  }

  /// Runs scenario lines, and returns the products that the app then unlocks.
  @discardableResult
  func after(_ lines: String) async throws -> Set<String> {
    try store.run(lines.replacing(";", with: "\n"))
    await queue.settle()
    return entitlements.productIds
  }

  var unfinished: Int { get throws { try store.account(of: "a").unfinishedIds.count } }
}
