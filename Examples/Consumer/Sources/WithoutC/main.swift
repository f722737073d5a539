import Foundation
import ShopbellAppStore
import ShopbellEvents
import ShopbellFaults
import ShopbellFoundation
import ShopbellRemote
import ShopbellSimulator
import ShopbellStore
import ShopbellStoreKit

struct Opened: BridgedEvent {
  static let notificationName: Notification.Name = Notification.Name("Opened")

  init(notification: Notification) {}
}

let bridge = NotificationBridge(Opened.self)
let opened = EventCenter.default.stream(of: Opened.self)
NotificationCenter.default.post(name: Opened.notificationName, object: nil)
print("bridged:", await opened.first { _ in true } != nil)

let catalog = try Catalog(products: [.nonConsumable("unlock", price: "1.99")])
try await StoreKitSession(catalog: catalog).run { session in
  _ = try await Product.products(for: ["unlock"])[0].purchase()
  print("listed:", try await AppStoreBackend().products(for: ["unlock"]).map(\.id))
  print("granted:", Granted(access: Set(try session.simulator.account(of: "alice").access)))
}

do {
  _ = try await RemoteStore(url: URL(filePath: "/"))
} catch let error as RemoteError {
  print("refused:", error)
}
