import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellSimulator

/// Tries an app a few times before the search, to learn what it claims and what it can do.
struct AppProbe {
  let world: AppWorld

  func terms() async throws -> AppTerms {
    do {
      return try await withLaunch { try await $0.terms() }
    } catch let violation as Violation {
      throw CommandError("the driver could not give its terms: \(violation.detail.terminalSafe)")
    }
  }

  /// The store begins to sign if the app turns out to read its receipt.
  func abilities(selling products: [CatalogProduct]) async throws -> AppAbilities {
    var abilities = AppAbilities()
    abilities.hasOwnProcess = true
    try await buyEachType(of: products)
    if !world.isSigned, world.behavior.withLock({ $0.readsReceipt }) {
      world.behavior.exchange(AppWorld.Behavior())
      try world.startSigning()
      try await buyEachType(of: products)
    }
    let behavior = world.behavior.withLock { $0 }
    if behavior.receiptAddresses == [.production] {
      let notice =
        "verifyReceipt answered 21007, and the app did not try the sandbox's address, so App Review "
        + "could not buy either. If a build setting chooses the address, add --define DEBUG."
      world.behavior.withLock { _ = $0.notices.insert(notice) }
    }
    abilities.usesStoreKit1 = !behavior.verifiesTransactions
    abilities.usesNetwork = behavior.makesRequests
    abilities.hasUsers = try await isOffered(.signIn(UUID()))
    if let id = products.first(where: { $0.type == .consumable })?.id {
      abilities.buysQuantities = try await isOffered(.buy(id, quantity: 2))
    }
    if let id = products.first(where: { $0.introductoryOffer != nil })?.id {
      abilities.showsIntroOffers =
        try await withApp { try await $0.showsIntroOffer(for: id) != nil } ?? false
    }
    return abilities
  }

  private func buyEachType(of products: [CatalogProduct]) async throws {
    var types: Set<String> = []
    for product in products where types.insert(product.type.rawValue).inserted {
      try await withApp { app in
        for gesture in [Gesture.buy(product.id, quantity: 1), .restore, .leave, .comeBack] {
          _ = try await app.use(gesture)
          _ = try await app.waitLonger(attempt: 1)
        }
        _ = try await app.granted()
      }
    }
  }

  private func isOffered(_ gesture: Gesture) async throws -> Bool {
    try await withApp { app in
      if case .notOffered? = try await app.result(of: gesture) { false } else { true }
    } ?? false
  }

  /// Nil if the app traps or hangs, which the search will find again and report.
  @discardableResult
  private func withApp<Value>(_ body: (ProcessApp) async throws -> Value) async throws -> Value? {
    do {
      return try await withLaunch { app in
        try await app.start(randomSeed: 0)
        return try await body(app)
      }
    } catch is Violation {
      return nil
    }
  }

  private func withLaunch<Value>(_ body: (ProcessApp) async throws -> Value) async throws -> Value {
    let installation = try ProcessInstallation(world: world)
    let app = try installation.begin(in: LaunchSetting(untroubledIn: world.makeStore()))
    defer { withExtendedLifetime(installation) { app.close() } }
    return try await body(app)
  }
}
