import Foundation
import ShopbellStore

/// The parts that hold a store's facts. Each keeps its tables private, and none calls a rule.
final class StoreState {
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

/// A type that works on a store's facts, and calls their parts by name.
protocol StateUser {
  var state: StoreState { get }
}

extension StateUser {
  var ids: StoreIds { state.ids }
  var time: StoreTime { state.time }
  var customers: Customers { state.customers }
  var conditions: TestConditions { state.conditions }
  var prices: PriceList { state.prices }
  var history: PurchaseHistory { state.history }
  var subscriptions: Subscriptions { state.subscriptions }
  var devices: Devices { state.devices }
  var heldOrders: HeldOrders { state.heldOrders }
}
