import Foundation
import ShopbellStore

/// What a server keeps in a store's ledger, in the same commits as the store's own rows.
///
/// The store calls it under its lock, so it must call nobody.
package protocol StoreAttachment: AnyObject {
  /// The journal of its tables, which the store's tables then join.
  var journal: Journal { get }

  func perform(_ action: ServerAction, about customer: CustomerKey?, at now: Date) throws
  /// Takes note of what is about to be committed.
  func record(_ entries: [TimelineEntry], transactions: [TransactionKey], of store: StoreRules)
    throws
}

/// A store as a pure state machine: its parts, and its rules, each given the rules that it calls.
///
/// A rule changes rows and adds to the outbox. It reads no real clock, takes no lock and calls
/// nobody. Its owner then commits the rows and announces the outbox, or rolls both back.
package final class StoreRules {
  let state: StoreState
  let attachment: (any StoreAttachment)?
  let payloads: Payloads
  package let deliveries: Deliveries
  package let outbox: Outbox
  package let accounts: Accounts

  let offers: OfferRules
  let family: FamilySharing
  let billing: SubscriptionBilling
  let checkout: Checkout
  let transactions: TransactionRules
  let extensions: RenewalExtensions
  let apps: AppLifeCycle
  let timekeeping: Timekeeping

  init(
    _ state: StoreState, app: AppIdentity, signer: (any PayloadSigner)?,
    attachment: (any StoreAttachment)?
  ) {
    (self.state, self.attachment) = (state, attachment)
    offers = OfferRules(state)
    payloads = Payloads(state, offers: offers, app: app, signer: signer)
    deliveries = Deliveries(state, payloads: payloads)
    outbox = Outbox(state, payloads: payloads, deliveries: deliveries)
    family = FamilySharing(state, deliveries: deliveries, outbox: outbox)
    accounts = Accounts(state: state, payloads: payloads, deliveries: deliveries, family: family)
    billing = SubscriptionBilling(state, deliveries: deliveries, outbox: outbox, family: family)
    checkout = Checkout(
      state: state, offers: offers, deliveries: deliveries, outbox: outbox, family: family,
      billing: billing)
    transactions = TransactionRules(
      state: state, deliveries: deliveries, outbox: outbox, family: family, billing: billing)
    extensions = RenewalExtensions(state, outbox: outbox, billing: billing)
    apps = AppLifeCycle(state: state, deliveries: deliveries, outbox: outbox)
    timekeeping = Timekeeping(state, outbox: outbox, family: family, billing: billing)
  }

  package var now: Date { state.time.now }
  package var nextDueDate: Date? { timekeeping.nextDueDate }
  package var customers: Customers { state.customers }
  /// A row's key means nothing once this has changed.
  package var wipeCount: Int { state.ids.wipeCount }

  package func perform(_ action: StoreAction) throws {
    try ActionInterpreter(store: self).perform(action)
  }

  /// Makes the store, and what its server keeps, as new.
  func wipe(seed: Int?) throws {
    guard seed.map(IdScheme.seeds.contains) != false else {
      throw ActionError(.invalidArgument, "the seed must be from 0 to 999,999")
    }
    let rowCount = max(state.history.nextKey.index, customers.count)
    state.ids.outlast(rowCount: rowCount, seed: seed) {
      rollBack()
      state.journal.removeAll()
    }
    outbox.note("the store is as new")
  }

  /// Undoes all since the last commit.
  func rollBack() {
    state.journal.rollBack()
    _ = outbox.takeEntries()
    deliveries.discardChanges()
  }
}
