import Foundation
import Synchronization

extension StoreKitSession {
  private static let hasWarned = Atomic<Bool>(false)

  /// The likely cause and the remedy, if this store's updates reach nobody and another's did.
  package var singletonHint: String? {
    guard let updates = scope.client.updates,
      updates.awaitsListener || updates.storeKit1.isInUse,
      let listeners = scope.client.listeners.listenersElsewhere
    else { return nil }
    return "this test's updates reached nobody, while \(listeners) listened to another test's "
      + "store. If the app should have heard them, the likely cause is a singleton, which starts "
      + "listening only once. Make its object anew in each test, or use `shopbell check-app`, "
      + "which gives each launch a process of its own"
  }

  /// Writes the hint once in a process, since a correct suite may earn it in many tests.
  func warnOfSingleton() {
    guard let hint = singletonHint, !Self.hasWarned.exchange(true, ordering: .relaxed) else {
      return
    }
    try? FileHandle.standardError.write(contentsOf: Data("ShopbellStoreKit: \(hint)\n".utf8))
  }
}
