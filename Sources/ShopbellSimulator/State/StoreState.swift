import Foundation
import ShopbellStore

/// The parts that hold a store's facts. Each keeps its tables private, and none calls a rule.
struct StoreState {
  let journal: Journal
  let ids: StoreIds
  let time: StoreTime
  let customers: Customers
  let conditions: TestConditions
  let prices: PriceList
  let history: PurchaseHistory
  let subscriptions: Subscriptions
  let devices: Devices
  let heldOrders: HeldOrders

  init(catalog: Catalog, seed: Int, start: Date, journal: Journal) {
    self.journal = journal
    ids = StoreIds(seed: seed, journal)
    time = StoreTime(start: start, journal)
    customers = Customers(journal)
    conditions = TestConditions(settings: catalog.settings, journal)
    prices = PriceList(catalog: catalog, conditions: conditions, journal)
    history = PurchaseHistory(journal)
    subscriptions = Subscriptions(journal)
    devices = Devices(journal)
    heldOrders = HeldOrders(journal)
  }
}
