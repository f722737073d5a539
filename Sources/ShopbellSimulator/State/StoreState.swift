import Foundation
import ShopbellStore

/// The store as a pure state machine. The rules are its mutating methods.
///
/// A rule changes rows and adds to ``outbox``. It reads no clock, takes no lock and calls nobody.
/// `StoreSimulator` then commits the rows and announces the outbox, or rolls both back.
///
/// The records' property names are the ledger's format: never rename one, and make a new one
/// optional, so that older ledgers still decode.
struct StoreState {
  let catalog: Catalog
  let bundleId: String
  let signer: (any PayloadSigner)?

  var store: StoreRecord
  var customers: Table<CustomerRecord> = Table()
  var subscriptions: Table<SubscriptionRecord> = Table()
  var transactions: Table<TransactionRecord> = Table()
  var server: ServerLog?
  var outbox: Outbox = Outbox()

  // These follow from the rows, or belong to this process, and so are not stored.
  var customerKeys: [String: CustomerKey] = [:]
  var renewalSchedule: Schedule = Schedule()
  var requestSchedule: Schedule = Schedule()
  var connections: [DeviceKey: [DeviceConnection]] = [:]
  private(set) var committedStore: StoreRecord

  init(catalog: Catalog, bundleId: String, signer: (any PayloadSigner)?, store: StoreRecord) {
    self.catalog = catalog
    self.bundleId = bundleId
    self.signer = signer
    self.store = store
    committedStore = store
  }

  var now: Date { store.now }

  /// Makes the changes so far final, and returns what there is to announce.
  mutating func commit() -> Announcements {
    reschedule(customers: customers.changed, subscriptions: subscriptions.changed)
    let announcements = Announcements(entries: outbox.entries, deliveries: takeDeliveries())
    outbox = Outbox()
    committedStore = store
    customers.commit()
    subscriptions.commit()
    transactions.commit()
    server?.commit()
    return announcements
  }

  mutating func rollBack() {
    let (changedCustomers, changedSubscriptions) = (customers.changed, subscriptions.changed)
    for key in customers.added { customerKeys[customers[key].name] = nil }
    outbox = Outbox()
    store = committedStore
    customers.rollBack()
    subscriptions.rollBack()
    transactions.rollBack()
    server?.rollBack()
    reschedule(customers: changedCustomers, subscriptions: changedSubscriptions)
  }

  mutating func reschedule(
    customers customerKeys: some Sequence<CustomerKey>,
    subscriptions subscriptionKeys: some Sequence<SubscriptionKey>
  ) {
    for key in customerKeys {
      requestSchedule.set(key, due: key < customers.count ? customers[key].dueDate : nil)
    }
    for key in subscriptionKeys {
      renewalSchedule.set(key, due: key < subscriptions.count ? subscriptions[key].dueDate : nil)
    }
  }
}
