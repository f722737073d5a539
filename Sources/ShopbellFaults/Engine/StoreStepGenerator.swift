import ShopbellSimulator
import ShopbellStore

/// Picks what happens next at the store, from among the steps that make sense for a customer.
///
/// Each seed keeps to a few products and leaves some kinds of step out. That reaches deep states,
/// such as a refund during grace after an upgrade, far sooner than an even mix of everything.
package struct StoreStepGenerator: Sendable {
  /// Past a request for approval, a week, grace, a month, billing retry and a year.
  private static let leaps: [(weight: Int, value: Int)] = [
    (3, 1), (4, 8), (3, 17), (10, 32), (2, 62), (1, 367),
  ]

  package var random: SeededRandom
  private let productIds: [String]
  private let refundWeight: Int
  private let billingWeight: Int
  private let askToBuyWeight: Int
  private var hasGrace = false

  /// `products` must not be empty.
  package init(seed: Int, products: [CatalogProduct]) {
    var random = SeededRandom(seed: seed)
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

  /// A step that the store will most likely accept.
  package mutating func next(for account: CustomerAccount) -> StoreStep {
    var choices: [(weight: Int, value: StoreStep)] = [
      (account.transactions.isEmpty ? 30 : 8, .buy(productId())),
      (account.transactions.isEmpty ? 0 : 10, .advance(days: random.pick(weighted: Self.leaps))),
      (askToBuyWeight, .askToBuy(isOn: !account.asksToBuy)),
    ]
    if let id = random.pick(account.awaitingApproval)?.productId {
      choices += [(20, .approve(id)), (10, .decline(id))]
    }
    if let transaction = random.pick(account.transactions) {
      let id = transaction.productId
      let refund = StoreStep.refund(id, random.isOne(in: 4) ? .nth(1) : .latest)
      choices.append(
        (refundWeight, transaction.revocationDate == nil ? refund : .reverseRefund(id)))
    }
    let live = account.subscriptions.filter { $0.state != .expired && $0.state != .revoked }
    if let renewal = random.pick(live)?.renewalInfo.unverifiedPayload {
      let id = renewal.productId
      choices += [
        (3, renewal.autoRenewStatus == .on ? .cancel(id) : .resume(id)),
        account.isBillingFailing ? (2, .fixBilling) : (billingWeight, .failBilling),
        (hasGrace ? 0 : billingWeight, .grace(days: random.isOne(in: 2) ? 16 : 28)),
      ]
    }
    let step = random.pick(weighted: choices)
    if case .grace = step { hasGrace = true }
    return step
  }
}

extension Catalog {
  /// The products that a search can buy: those named, or with nil all that have a price.
  package func searchableProducts(_ ids: [String]?) throws(FaultSearchError) -> [CatalogProduct] {
    if let unknown = ids?.first(where: { self[$0] == nil }) {
      throw FaultSearchError("the catalog has no product \(unknown.debugDescription)")
    }
    let found = products.filter { $0.price != nil && ids?.contains($0.id) != false }
    guard !found.isEmpty else { throw FaultSearchError("there is no product with a price to buy") }
    return found
  }
}
