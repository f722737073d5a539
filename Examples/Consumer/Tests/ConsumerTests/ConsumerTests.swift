import ShopbellTesting
import Testing

@Test func aPurchaseSendsOneNotification() throws {
  let store = try StoreSimulator(catalog: Catalog(products: [.consumable("coins", price: "1")]))
  let recorder = EventRecorder(store.center)
  try store.perform(.buy("alice", "coins"))
  recorder.expect(types: [TimelineEntry.self, IssuedNotification.self])
}
