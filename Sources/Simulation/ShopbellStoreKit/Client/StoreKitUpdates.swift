import ShopbellEvents
import ShopbellStore
import Synchronization

/// Turns the events of one launch's payment queue into StoreKit's sequences of updates.
///
/// Each of the app's loops is an observer on the queue's center. StoreKit 1 gets the same events.
final class StoreKitUpdates: PaymentQueueDelegate {
  private struct Update<Item: Sendable>: Event {
    let item: Item
    /// What it is about. Of the updates that it missed, a loop gets each subject's latest.
    let subject: String
    let traceLabel: String
  }

  private struct AppQuit: Event {}

  let queue: PaymentQueue
  let storeKit1: StoreKit1Queue
  private var center: EventCenter { queue.center }
  /// One piece of work for each item that a loop has been given and has not yet dealt with.
  let unhandled: PendingWork = PendingWork()
  let messageCauses: MessageCauses = MessageCauses()
  private let observations = Mutex<[EventToken]>([])
  /// The updates that no loop has heard, oldest first, by the type of their items.
  private let backlog = Mutex<[ObjectIdentifier: [any Event]]>([:])

  init(queue: PaymentQueue, storeKit1: StoreKit1Queue) {
    self.queue = queue
    self.storeKit1 = storeKit1
    queue.delegate = self
    let tokens = [
      center.observe(TransactionsUpdated.self, from: queue, owner: self) { updates, event in
        // Only what `Product.purchase` returned, or a sync restored, is no news to StoreKit 2.
        let news = event.transactions.filter { event.arePushed || $0.paymentNumber != nil }
        updates.post(news.compactMap(\.signed))
        storeKit1.receive(event)
      },
      center.observe(TransactionsRevoked.self, from: queue, owner: self) {
        $0.post($1.transactions)
        storeKit1.receive($1)
      },
      center.observe(TransactionsRemoved.self, from: queue, owner: self) { updates, event in
        updates.dropFromBacklog(event.transactions.compactMap(\.signed))
      },
      center.observe(PurchasesAmended.self, from: queue, owner: self) {
        $0.post($1)
        storeKit1.receive($1)
      },
      center.observe(StorefrontChanged.self, from: queue, owner: self) {
        $0.post($1.storefront, about: "", label: "Storefront.updates: \($1.storefront.countryCode)")
        storeKit1.receive($1)
      },
    ]
    observations.withLock { $0 = tokens }
  }

  /// Whether transactions wait for a first loop.
  var awaitsListener: Bool {
    backlog.withLock { $0[ObjectIdentifier(Signed<TransactionInfo>.self)] != nil }
  }

  func startLoop<Item>(over type: Item.Type) -> UpdateLoop<Item> {
    let loop = UpdateLoop<Item>()
    // As a job, the start falls after all that the store has sent and before all that it will.
    queue.jobs.add { self.register(loop) }
    return loop
  }

  /// Drops the updates that wait for a loop, and the entries of purchases that no longer exist.
  func forgetTransactions() {
    queue.jobs.add { [self] in
      backlog.withLock { $0 = [:] }
      await storeKit1.forgetTransactions()
      for id in queue.transactions.compactMap(\.signed?.unverifiedPayload.transactionId) {
        await queue.finishNow(transactionId: id)
      }
    }
  }

  /// Disconnects, and ends the loops, those that are yet to start included.
  func close() {
    queue.close()
    storeKit1.launch.close()
    center.postSticky(AppQuit(), from: self)
    for token in observations.withLock({ $0 }) { token.cancel() }
  }

  /// In StoreKit 2 the app itself buys what the customer tapped.
  func paymentQueue(_ queue: PaymentQueue, shouldAddPromoted payment: Payment) -> Bool {
    post(payment, about: payment.productId, label: "PurchaseIntent.intents: \(payment.productId)")
    storeKit1.receive(promoted: payment)
    return false
  }

  private func post(_ amendment: PurchasesAmended) {
    guard let context = amendment.context else { return }
    // An undone refund or an extension is news. An expiry or a replaced plan is status only.
    let revived = amendment.transactions.filter { signed in
      let info = signed.unverifiedPayload
      return !info.isUpgraded && info.expiresDate ?? .distantFuture > context.time
    }
    post(revived)
    for status in context.changedSubscriptions {
      let info = status.transaction.unverifiedPayload
      post(status, about: info.originalTransactionId, label: "Status.updates: \(info.productId)")
    }
    postMessages(context.changedSubscriptions)
  }

  /// Posts a message for each subscription that newly calls for one.
  func postMessages(_ subscriptions: [DeviceReply.Subscription]) {
    for cause in subscriptions.compactMap(messageCauses.note) {
      post(cause, about: cause.subscriptionId, label: "Message.messages: \(cause.sheet)")
    }
  }

  private func post(_ transactions: [Signed<TransactionInfo>]) {
    for signed in transactions {
      let info = signed.unverifiedPayload
      post(signed, about: info.transactionId, label: "Transaction.updates: \(info.productId)")
    }
  }

  private func post<Item: Sendable>(_ item: Item, about subject: String, label: String) {
    let update = Update(item: item, subject: subject, traceLabel: label)
    backlog.withLock { $0[ObjectIdentifier(Item.self), default: []].append(update) }
    center.post(update, from: self)
  }

  /// A first loop is handed what is unfinished then, and not what was at launch.
  private func dropFromBacklog(_ finished: [Signed<TransactionInfo>]) {
    let key = ObjectIdentifier(Signed<TransactionInfo>.self)
    backlog.withLock { backlog in
      backlog[key]?.removeAll {
        ($0 as? Update<Signed<TransactionInfo>>).map { finished.contains($0.item) } == true
      }
      if backlog[key]?.isEmpty == true { backlog[key] = nil }
    }
  }

  private func register<Item>(_ loop: UpdateLoop<Item>) {
    center.observe(AppQuit.self, from: self, owner: loop, once: true, named: "App") { loop, _ in
      loop.finish()
    }
    let token = center.observe(Update<Item>.self, from: self, owner: loop, named: "App") {
      [weak self, unhandled] loop, update in
      self?.backlog.withLock { $0[ObjectIdentifier(Item.self)] = nil }
      loop.append(update.item, work: unhandled.begin())
    }
    observations.withLock { $0.append(token) }

    let missed = backlog.withLock { $0.removeValue(forKey: ObjectIdentifier(Item.self)) } ?? []
    var subjects: Set<String> = []
    for case let update as Update<Item> in missed.reversed()
    where subjects.insert(update.subject).inserted {
      loop.append(update.item, work: unhandled.begin())
    }
  }
}
