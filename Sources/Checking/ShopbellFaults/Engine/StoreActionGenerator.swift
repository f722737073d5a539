import Foundation
import RandomKit
import ShopbellSimulator
import ShopbellStore

/// Picks what happens next at the store, from among the steps that make sense for a customer.
///
/// Each seed keeps to a few products and leaves some kinds of step out. That reaches deep states,
/// such as a refund during grace after an upgrade, far sooner than an even mix of everything.
package struct StoreActionGenerator: Sendable {
  /// Past a request for approval, a week, grace, a month, billing retry and a year.
  private static let leaps: [(weight: Int, value: Int)] = [
    (3, 1), (4, 8), (3, 17), (10, 32), (2, 62), (1, 367),
  ]

  package var random: SplitMix64
  private let productIds: [String]
  private let refundWeight: Int
  private let billingWeight: Int
  private let askToBuyWeight: Int
  private var hasGrace = false

  /// `products` must not be empty.
  package init(seed: Int, products: [CatalogProduct]) {
    var random = SplitMix64(seed: UInt64(truncatingIfNeeded: seed))
    var chosen = (0...random.number(below: 3)).compactMap { _ in random.pick(products) }
    if let group = chosen.lazy.compactMap(\.groupId).first {
      let plans = products.filter { $0.groupId == group }
      chosen += (0..<random.number(below: 3)).compactMap { _ in random.pick(plans) }
    }
    // One group of many plans must not crowd out the catalog's only consumable.
    let type = random.pick([ProductType.consumable, .nonConsumable, .autoRenewable])
    chosen += [random.pick(products.filter { $0.type == type })].compactMap { $0 }
    productIds = chosen.map(\.id)
    refundWeight = random.number(below: 3) * 2
    billingWeight = random.number(below: 3) * 3
    askToBuyWeight = random.isOne(in: 3) ? 3 : 0
    self.random = random
  }

  /// One of the few products that this seed is about.
  package mutating func productId() -> String {
    productIds[random.number(below: productIds.count)]
  }

  /// An action that the store will most likely accept. A purchase carries `token`.
  package mutating func next(for account: CustomerAccount, token: UUID?) -> StoreAction {
    let (name, isNew) = (account.name, account.transactions.isEmpty)
    var choices: [(weight: Int, value: StoreAction)] = [
      (isNew ? 30 : 8, .buy(name, productId(), token: token)),
      // Always in days, so that a step means the same whatever the date.
      (isNew ? 0 : 10, .advance(by: .days(random.pick(weighted: Self.leaps)))),
      (askToBuyWeight, .askToBuy(name, isOn: !account.asksToBuy)),
    ]
    if let id = random.pick(account.awaitingApproval)?.productId {
      choices += [(20, .approve(name, id)), (10, .decline(name, id))]
    }
    if let transaction = random.pick(account.transactions) {
      let id = transaction.productId
      let refund = StoreAction.refund(name, id, which: random.isOne(in: 4) ? .nth(1) : .latest)
      choices.append(
        (refundWeight, transaction.revocationDate == nil ? refund : .reverseRefund(name, id)))
    }
    let live = account.subscriptions.filter { $0.state != .expired && $0.state != .revoked }
    if let renewal = random.pick(live)?.renewalInfo.unverifiedPayload {
      let id = renewal.productId
      choices += [
        (3, renewal.autoRenewStatus == .on ? .cancel(name, id) : .resume(name, id)),
        account.isBillingFailing ? (2, .fixBilling(name)) : (billingWeight, .failBilling(name)),
        (hasGrace ? 0 : billingWeight, .grace(days: random.isOne(in: 2) ? 16 : 28)),
      ]
    }
    let action = random.pick(weighted: choices)
    if case .store(.grace) = action.kind { hasGrace = true }
    return action
  }

  /// One of the things that happen to few customers. The store may well refuse it.
  package mutating func rareAction(for account: CustomerAccount, in catalog: Catalog) -> StoreAction
  {
    let (name, relative, id) = (account.name, FixedCase.relative, productId())
    var choices: [StoreAction] = [
      account.interrupted.isEmpty && random.isOne(in: 2) ? .interrupt(name) : .resolve(name),
      .cancelNextPurchase(name), .timeZone(FixedCase.productionTimeZone),
      .storefront(
        name, code: random.pick(["USA", "DEU", "JPN"]) ?? "USA", duringPurchase: random.isOne(in: 2)
      ),
    ]
    guard let product = catalog[id] else { return choices[0] }
    choices.append(
      product.type == .consumable
        ? .buy(name, id, quantity: 2 + random.number(below: 3))
        : .buy(name, id, device: FixedCase.secondDevice))
    if product.isFamilyShareable {
      choices += [
        .share(relative, with: name), .share(relative, with: name), .unshare(relative, with: name),
        .buy(relative, id), .buy(relative, id), .refund(relative, id), .cancel(relative, id),
      ]
    }
    choices += product.offers.compactMap { $0.redemption(of: id, by: name) }
    if product.type == .autoRenewable, account.access.contains(id) {
      choices += [
        .extend(name, id, days: 10), .reissue(name, id), .expireWithoutIntent(name, id),
        .raisePrice(id, to: product.doubledPrice, needsConsent: random.isOne(in: 2)),
        random.isOne(in: 2) ? .acceptPrice(name, id) : .declinePrice(name, id),
      ]
    }
    return random.pick(choices) ?? choices[0]
  }
}

extension Catalog {
  /// The products that a search can buy: those named, or with nil all that have a price.
  package func searchableProducts(_ ids: [String]?) throws(FaultSearchError) -> [CatalogProduct] {
    for id in ids ?? [] { _ = try product(forSearch: id) }
    let found = products.filter { $0.price != nil && ids?.contains($0.id) != false }
    guard !found.isEmpty else {
      throw FaultSearchError(.invalidSettings, "there is no product with a price to buy")
    }
    return found
  }

  func product(forSearch id: String) throws(FaultSearchError) -> CatalogProduct {
    guard let product = self[id] else {
      throw FaultSearchError(.unknownProduct, "the catalog has no product \(id.debugDescription)")
    }
    return product
  }
}
