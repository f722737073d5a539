import Foundation
import ShopbellSimulator
import ShopbellStore

/// A short sequence that is always played, because chance would seldom hit on it.
package struct FixedCase: Sendable {
  static let relative: String = "bob"
  static let secondDevice: String = "tablet"
  static let productionTimeZone: String = "America/Los_Angeles"

  package let name: String
  package private(set) var steps: [StoreAction] = []
  private let catalog: Catalog

  init(_ name: String, catalog: Catalog) {
    self.name = name
    self.catalog = catalog
  }

  func then(_ more: StoreAction...) -> FixedCase { then(more) }

  func then(_ more: [StoreAction]) -> FixedCase {
    var longer = self
    longer.steps += more
    return longer
  }

  /// Goes on to the day after the newest period ends.
  func pastExpiry() -> FixedCase {
    then(.advance(by: .days(Int(timeToExpiry() / 86_400) + 1)))
  }

  /// Goes on to half an hour before it ends, which is too soon for an app that is an hour out.
  func justBeforeExpiry() -> FixedCase {
    then(.advance(by: .minutes(max(Int(timeToExpiry() / 60) - 30, 1))))
  }

  func mapping(_ change: (StoreAction) -> StoreAction) -> FixedCase {
    FixedCase(name, catalog: catalog).then(steps.map(change))
  }

  /// The same case, with the app closed whenever the store acts alone. Nil if it never does.
  var whileAppIsClosed: FixedCase? {
    let isAppStep = { (step: StoreAction) in if case .app = step.kind { true } else { false } }
    guard !steps.allSatisfy(isAppStep) else { return nil }
    return FixedCase("\(name), with the app closed", catalog: catalog)
      .then(steps.flatMap { isAppStep($0) ? [$0] : [.app(.quit), $0, .app(.launch)] })
  }

  /// Offers and plan changes decide when a period ends, so a store of its own works that out.
  private func timeToExpiry() -> TimeInterval {
    guard let store = try? StoreSimulator(catalog: catalog) else { return 0 }
    for step in steps { try? store.perform(step) }
    let account = try? store.account(of: AppAction.customer)
    let end = account?.transactions.last { $0.expiresDate != nil }?.expiresDate
    return max(end?.timeIntervalSince(store.now) ?? 0, 0)
  }
}

extension CatalogProduct {
  var doubledPrice: Money { Money(thousandths: (price?.thousandths ?? 0) * 2) }
}

extension CatalogOffer {
  /// How a customer takes this offer outside the app, if that can be done.
  func redemption(of productId: String, by customer: String) -> StoreAction? {
    guard let id = terms.id else { return nil }
    if terms.type == .code { return .redeem(customer, code: id, product: productId) }
    return terms.type == .winBack ? .buy(customer, productId, offer: id) : nil
  }
}
