import Foundation
import ShopbellEvents
import ShopbellStore
import Synchronization

/// The app's side of StoreKit: a payment queue for each launch, over a channel to the store.
///
/// StoreKit's names know nothing else of their store, so it may be in another process.
package final class StoreKitClient: Sendable {
  /// Requests to the store, and detached tasks that have yet to listen.
  let work: PendingWork = PendingWork()
  let listeners: ListenerRecord = ListenerRecord()
  let promotions: Mutex<Promotions> = Mutex(Promotions())
  /// Whether reading transactions suspends, as it does on a device. That opens an app's races, so
  /// it suits only a host that decides the order of tasks.
  let suspendsQueries: Bool
  private let backend: ChannelBackend
  let receipt: ReceiptFile
  private let center: EventCenter
  private let currentUpdates = Mutex<StoreKitUpdates?>(nil)
  /// The calls that went wrong, while this store was open, and had no way to tell their caller.
  private let strayCalls = Mutex<Set<StoreKitSessionError>>([])

  /// - Parameter receiptFolder: Where the receipt file goes. By default that is a temporary folder,
  ///   which ``quit()`` deletes.
  package init(
    channel: any DeviceChannel, center: EventCenter, receiptFolder: URL? = nil,
    suspendsQueries: Bool = false
  ) {
    self.suspendsQueries = suspendsQueries
    backend = ChannelBackend(channel)
    receipt = ReceiptFile(backend: backend, folder: receiptFolder)
    self.center = center
    MainBundle.installation
  }

  /// The updates of the running launch, and nil while there is none.
  var updates: StoreKitUpdates? { currentUpdates.withLock { $0 } }

  /// Ends any launch that is running, and begins the next.
  package func launch() async throws {
    let updates = prepareLaunch()
    let queue = updates.queue
    if let error = await queue.jobs.complete({ await queue.connectIfNeeded() }) { throw error }
    currentUpdates.withLock { $0 = updates }
  }

  /// Launches for a caller that cannot wait. Connecting is the first of the queue's jobs.
  func startLaunching() {
    let updates = prepareLaunch()
    updates.queue.jobs.add { await updates.queue.connectIfNeeded() }
    currentUpdates.withLock { $0 = updates }
  }

  private func prepareLaunch() -> StoreKitUpdates {
    quit()
    let queue = PaymentQueue(backend: backend, center: center)
    let launch = StoreKit1Launch(queue: queue, backend: backend, receipt: receipt, work: work)
    return StoreKitUpdates(queue: queue, storeKit1: StoreKit1Queue(launch: launch))
  }

  package func quit() {
    currentUpdates.withLock { $0.take() }?.close()
    receipt.close()
  }

  func noteStrayCall(_ error: StoreKitSessionError) {
    strayCalls.withLock { _ = $0.insert(error) }
  }

  package func reportStrayCalls() throws {
    let calls = strayCalls.withLock { exchange(&$0, with: []) }
    let descriptions = calls.map(\.description).sorted().joined(separator: "\n")
    guard let first = calls.min(by: { $0.description < $1.description }) else { return }
    throw StoreKitSessionError(first.code, descriptions)
  }

  /// Asks the store something, and turns its refusal into StoreKit's error.
  func ask<Value>(_ question: (ChannelBackend) throws -> Value) throws -> Value {
    _ = try openQueue()
    work.noteCall()
    do { return try question(backend) } catch { throw storeKitError(for: error) }
  }

  /// Makes a request of the payment queue. Settling waits for it.
  nonisolated(nonsending) func request<Value: Sendable>(
    _ send: @Sendable (PaymentQueue) async throws -> Value
  ) async throws -> Value {
    let (queue, request) = (try openQueue(), work.begin())
    defer { request.cancel() }
    do { return try await send(queue) } catch { throw storeKitError(for: error) }
  }

  /// Shows one of the store's sheets, and returns when it closes.
  @discardableResult
  nonisolated(nonsending) func show(_ sheet: StoreSheet) async throws -> SheetOutcome {
    try await request { [backend] _ in try await backend.show(sheet) }
  }

  /// Shows a sheet for a call that cannot wait for it. Settling does.
  func startShowing(_ sheet: StoreSheet) throws {
    try openQueue().jobs.add { [backend] in _ = try? await backend.show(sheet) }
  }

  func products(for ids: [String]) throws -> [Product] {
    try ask { try $0.products(for: ids) }.map { Product(listing: $0, origin: Origin(client: self)) }
  }

  func statuses(inGroup groupId: String? = nil) throws -> [SubscriptionStatus] {
    try ask { try $0.subscriptions() }.map { SubscriptionStatus($0, client: self) }
      .filter { groupId == nil || $0.groupID == groupId }
  }

  func transactions(
    in list: DeviceQuery.List, of productId: String? = nil
  ) -> [VerificationResult<Transaction>] {
    (try? ask { try $0.transactions(in: list, of: productId) })?.map(result) ?? []
  }

  func result(for signed: Signed<TransactionInfo>) -> VerificationResult<Transaction> {
    verify(Transaction(signed: signed, origin: Origin(client: self)))
  }

  /// Every value passes, unless a test has injected an error.
  func verify<Value>(_ value: Value) -> VerificationResult<Value> {
    (try? backend.verificationError()).map { .unverified(value, .init($0)) } ?? .verified(value)
  }

  private func openQueue() throws -> PaymentQueue {
    guard let updates else { throw StoreKitSessionError(.closed, "the session is closed") }
    return updates.queue
  }
}

/// A value's way back to the store that it came from. It plays no part in the value's equality.
struct Origin: Sendable, Hashable {
  let client: StoreKitClient

  static func == (first: Origin, second: Origin) -> Bool { true }
  func hash(into hasher: inout Hasher) {}
}
