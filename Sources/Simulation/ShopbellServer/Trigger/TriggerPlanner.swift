import Foundation
import ShopbellSimulator
import ShopbellStore

/// Finds the shortest history that would end in a notification, in a store as it stands.
struct TriggerPlanner {
  private typealias Ending = (IssuedNotification) -> Bool

  /// How many renewals may come before the wanted notification.
  private static let waitLimit: Int = 12
  private static let tooBusy: Refusal = Refusal(
    409, "too much else would happen in this store on the way; wipe it, or name a product")

  let customer: String
  private let simulator: StoreSimulator
  private let token: UUID?
  /// What all dry runs together may still do. They hold the store's lock.
  private var changesLeft = 50_000

  /// With no name, the customer is a new one.
  init(simulator: StoreSimulator, customer: String?, token: UUID?) throws {
    let taken = Set(try simulator.customers())
    var number = 1
    while taken.contains("customer-\(number)") { number += 1 }
    (self.simulator, self.customer, self.token) = (
      simulator, customer ?? "customer-\(number)", token
    )
  }

  var relative: String { "\(customer)-family" }

  /// Whether a notification about this customer, or with nil about nobody, belongs to the history.
  func concerns(_ name: String?) -> Bool { name == nil || name == customer || name == relative }

  /// Nil if no recipe works with any of the products.
  mutating func history(by recipes: [TriggerRecipe], products: [CatalogProduct]) throws
    -> [StoreAction]?
  {
    for recipe in recipes {
      for product in products {
        let cast = try cast(for: product)
        for steps in recipe.histories(cast) {
          let actions = try tryOut(steps) { recipe.isEnding($0) && cast.isSubject(of: $0) }
          if let actions { return actions }
        }
      }
    }
    return nil
  }

  private func cast(for product: CatalogProduct) throws -> TriggerCast {
    let price = try simulator.withDryRun { try $0.price(of: product, for: customer) }
    let others = simulator.catalog.products.filter {
      $0.groupId != nil && $0.groupId == product.groupId && $0.id != product.id
    }
    return TriggerCast(
      customer: customer, relative: relative, token: token, product: product, price: price ?? .zero,
      otherPlans: others)
  }

  private mutating func tryOut(_ steps: [TriggerStep], until isEnding: Ending) throws
    -> [StoreAction]?
  {
    guard changesLeft > 0 else { throw Self.tooBusy }
    return try simulator.withDryRun { dryRun in
      defer { changesLeft -= dryRun.changeCount + 1 }
      var (actions, hasEnded) = ([StoreAction](), false)
      for step in steps {
        guard let (action, issued) = try take(step, in: dryRun, until: isEnding) else {
          return nil
        }
        actions.append(action)
        let own = issued.filter { concerns($0.customer) }
        if !own.isEmpty { hasEnded = own.contains(where: isEnding) }
      }
      return hasEnded ? actions : nil
    }
  }

  /// The step as an action, and what that ended with. Nil if the store does not allow it.
  private func take(_ step: TriggerStep, in dryRun: DryRun, until isEnding: Ending) throws
    -> (StoreAction, [IssuedNotification])?
  {
    if case .perform(let action) = step {
      return (try? dryRun.perform(action)).map { (action, $0) }
    }
    for _ in 0..<Self.waitLimit {
      guard let date = dryRun.nextDueDate(of: customer) else { break }
      let limit = max(0, changesLeft - dryRun.changeCount)
      guard let issued = dryRun.advance(to: date, limit: limit) else { throw Self.tooBusy }
      if case .wait = step,
        !issued.contains(where: { concerns($0.customer) && isEnding($0) })
      {
        continue
      }
      return (.advance(to: date), issued)
    }
    return nil
  }
}
