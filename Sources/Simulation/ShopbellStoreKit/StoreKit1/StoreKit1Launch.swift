import ShopbellEvents
import ShopbellStore
import Synchronization

/// How StoreKit 1 reaches its store and calls its app, during one launch.
///
/// Each change, and the telling of it, is one of the payment queue's serial jobs. So callbacks
/// come in order and never from inside a call, and settling waits for them.
final class StoreKit1Launch: Sendable {
  private enum Stage {
    case unused
    case running(StoreKitScope)
    case closed
  }

  let queue: PaymentQueue
  let backend: ChannelBackend
  let receipt: ReceiptFile
  let work: PendingWork
  private let stage = Mutex(Stage.unused)

  var center: EventCenter { queue.center }
  var isRunning: Bool { scope != nil }

  private var scope: StoreKitScope? {
    if case .running(let scope) = stage.withLock({ $0 }) { scope } else { nil }
  }

  init(queue: PaymentQueue, backend: ChannelBackend, receipt: ReceiptFile, work: PendingWork) {
    (self.queue, self.backend, self.receipt, self.work) = (queue, backend, receipt, work)
  }

  static func ofCaller(_ call: String) throws -> StoreKit1Launch {
    try StoreKit1Queue.ofCaller(call).launch
  }

  /// Notes a call from the app. Callbacks get the scope of the first.
  func noteCall(from scope: StoreKitScope) {
    stage.withLock { if case .unused = $0 { $0 = .running(scope) } }
    work.noteCall()
  }

  func close() { _ = stage.withLock { exchange(&$0, with: .closed) } }

  /// Adds a serial job that knows its store, whoever caused it. After quitting it does nothing.
  func run(_ job: @escaping @Sendable () async -> Void) {
    queue.jobs.add { [self] in
      if let scope { await StoreKitScope.$ofTask.withValue(scope) { await job() } }
    }
  }

  /// Calls into the app, and returns nil if it has quit meanwhile.
  @MainActor @discardableResult
  func callApp<Answer: Sendable>(_ body: @MainActor () -> Answer) -> Answer? {
    scope.map { StoreKitScope.$ofTask.withValue($0) { body() } }
  }

  /// Fails the test at its next settling, since StoreKit 1's calls cannot throw.
  func report(_ code: StoreKitSessionError.Code, _ description: String) {
    let error = StoreKitSessionError(code, description)
    scope?.client.noteStrayCall(error)
    // A suite on `SKTestSession` never settles.
    error.writeToStandardError()
  }

  /// Has the device take a new receipt, as it does before it tells of a purchase.
  func updateReceipt() async {
    // The device refuses only when the app is not running, and then nobody reads the file.
    guard (try? await backend.changeRecords(.updateReceipt)) != nil else { return }
    usingReceipt { try $0.update() }
  }

  @discardableResult
  func usingReceipt<Value>(_ body: (ReceiptFile) throws -> Value) -> Value? {
    do {
      return try body(receipt)
    } catch {
      report(.receiptNotWritten, "the receipt could not be written: \(error)")
      return nil
    }
  }
}
