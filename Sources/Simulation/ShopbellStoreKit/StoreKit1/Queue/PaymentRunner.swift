import ShopbellStore
import Synchronization

/// Takes StoreKit 1's payments to the store, one at a time, and tells of those that do not succeed.
///
/// One that succeeds comes back to ``StoreKit1Queue`` as an event, like any other purchase.
final class PaymentRunner: Sendable {
  private let launch: StoreKit1Launch
  private let observers: QueueObservers
  /// Apart from the payment queue's jobs, since a payment takes as long as the customer likes.
  private let payments = SerialJobQueue()

  init(launch: StoreKit1Launch, observers: QueueObservers) {
    (self.launch, self.observers) = (launch, observers)
  }

  func start(_ transaction: SKPaymentTransaction, number: Int) {
    let underWay = launch.work.begin()
    payments.add { [self] in
      defer { underWay.cancel() }
      do throws(PaymentError) {
        guard launch.isRunning else { return }
        let entry = try await pay(for: transaction, number: number)
        if entry.state == .deferred { launch.run { await self.hold(transaction) } }
      } catch {
        launch.run { await self.fail(transaction, with: error) }
      }
    }
  }

  private func pay(for transaction: SKPaymentTransaction, number: Int) async throws(PaymentError)
    -> PaymentTransaction
  {
    let details = transaction.payment.details
    guard details.requestData == nil else {
      throw PaymentError(.unauthorizedRequestData, "the app may not send requestData")
    }
    // The store's question cannot wait for the main actor. So a change of storefront stops the
    // purchase, and it is made again if the delegate agrees.
    let hasDelegate = await launch.callApp { observers.delegate.value != nil } == true
    let newStorefront = Mutex<StorefrontInfo?>(nil)
    do {
      return try await launch.queue.purchase(Payment(details), number: number) { storefront in
        if hasDelegate { newStorefront.withLock { $0 = storefront } }
        return !hasDelegate
      }
    } catch {
      guard let storefront = newStorefront.withLock({ $0 }),
        await shouldContinue(transaction, in: SKStorefront(info: storefront))
      else { throw error }
      return try await pay(for: transaction, number: number)
    }
  }

  private func shouldContinue(_ transaction: SKPaymentTransaction, in storefront: SKStorefront)
    async -> Bool
  {
    await launch.callApp {
      observers.delegate.ask("shouldContinue", default: true) {
        $0.paymentQueue(.default(), shouldContinue: transaction, in: storefront)
      }
    } == true
  }

  private func hold(_ transaction: SKPaymentTransaction) async {
    // The approval may have overtaken this job.
    guard transaction.transactionState == .purchasing else { return }
    transaction.progress = .deferred
    await launch.callApp { observers.tell(updated: [transaction]) }
  }

  private func fail(_ transaction: SKPaymentTransaction, with error: PaymentError) async {
    let failure = DeviceRecords.Change.addFailure(Payment(transaction.payment.details), error)
    let records = try? await launch.backend.changeRecords(failure)
    transaction.progress = .failed(error, localId: records?.transactions.last?.id)
    await launch.callApp { observers.tell(updated: [transaction]) }
  }
}
