import Foundation
import ShopbellFaults
import ShopbellSimulator
import ShopbellStore
import Synchronization
import TestSupport

let catalog = try! Catalog(
  contentsOf: Repository.root.appending(path: "Scenarios/Products.storekit"))

/// An app that leaves everything to `Entitlements`.
struct EntitlementsApp: AppDriver {
  let queue: PaymentQueue
  let entitlements: Entitlements
  let user: UUID?

  init(_ launch: AppLaunch, queue: PaymentQueue? = nil, user: UUID? = nil) {
    self.queue = queue ?? PaymentQueue(backend: launch.backend)
    self.user = user
    entitlements = Entitlements(
      queue: self.queue, verifier: launch.verifier,
      grants: launch.disk.grantStore(named: user?.uuidString ?? "grants"), clock: launch.clock,
      appAccountToken: user, nonRenewingDurations: ["pass": .days(30)])
  }

  func buy(_ productId: String) async throws {
    try await queue.purchase(Payment(productId: productId, appAccountToken: user))
  }

  func restore() async throws { try await queue.restore() }
  func settle() async { await queue.settle() }

  func granted() -> Granted {
    Granted(access: entitlements.productIds, units: ["coins": entitlements.units(of: "coins")])
  }
}

/// The same with users: one queue, and new entitlements at each sign-in.
final class EntitlementsAppWithUsers: SignInDriver {
  private let launch: AppLaunch
  private let current: Mutex<EntitlementsApp>
  private var app: EntitlementsApp { current.withLock { $0 } }

  init(_ launch: AppLaunch) {
    self.launch = launch
    current = Mutex(EntitlementsApp(launch, user: launch.user))
  }

  func signIn(_ user: UUID) {
    let old = app
    old.queue.removeObserver(old.entitlements)
    current.withLock { $0 = EntitlementsApp(launch, queue: old.queue, user: user) }
  }

  func buy(_ productId: String) async throws { try await app.buy(productId) }
  func restore() async throws { try await app.restore() }
  func settle() async { await app.settle() }
  func granted() -> Granted { app.granted() }
}
