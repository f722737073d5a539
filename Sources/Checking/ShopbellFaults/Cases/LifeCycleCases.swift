import Foundation
import ShopbellSimulator
import ShopbellStore

/// A case for each path that a purchase can take at the store. No step is an app's.
struct LifeCycleCases {
  private static let productLimit: Int = 40

  let catalog: Catalog
  let products: [CatalogProduct]
  let passDays: [String: Int]
  private let alice: String = AppAction.customer
  private let bob: String = FixedCase.relative

  /// The first product of each type.
  var samples: [CatalogProduct] { products.firstOfEach(\.type) }
  /// Plans that differ in their period, or in having an introductory offer.
  var plans: [CatalogProduct] {
    let all = products.filter { $0.type == .autoRenewable }
    return Array(
      all.firstOfEach { "\($0.period?.iso8601 ?? "") \($0.introductoryOffer == nil)" }.prefix(3))
  }

  var all: [FixedCase] {
    let each = products.prefix(Self.productLimit)
    let shareable = products.filter(\.isFamilyShareable).firstOfEach(\.type)
    return each.map { start("a purchase", $0).then(.buy(alice, $0.id)) }
      + samples.flatMap(checkouts) + samples.flatMap(refunds) + plans.flatMap(periods)
      + plans.flatMap(billingTrouble) + plans.prefix(1).flatMap(amendments) + planChanges
      + pairs + shareable.flatMap(sharing) + each.flatMap(offers) + each.flatMap(passes)
  }

  func start(_ name: String, _ product: CatalogProduct) -> FixedCase {
    FixedCase("\(name) of \(product.id)", catalog: catalog)
  }

  private func checkouts(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    let (ask, stopAsking) = (
      StoreAction.askToBuy(alice, isOn: true), StoreAction.askToBuy(alice, isOn: false)
    )
    let variant: FixedCase =
      product.type == .consumable
      ? start("a purchase of three", product).then(.buy(alice, id, quantity: 3), buy)
      : start("another device's purchase", product).then(
        .buy(alice, id, device: FixedCase.secondDevice))
    return [
      start("a second purchase", product).then(buy, buy), variant,
      start("a cancelled purchase", product).then(.cancelNextPurchase(alice), buy, buy),
      start("an approved purchase", product).then(ask, buy, .approve(alice, id)),
      start("a declined purchase", product).then(ask, buy, .decline(alice, id), stopAsking, buy),
      start("an unanswered request", product).then(
        ask, buy, .advance(by: .days(2)), stopAsking, buy),
      start("an interrupted purchase", product).then(.interrupt(alice), buy, .resolve(alice)),
      start("a move after a purchase", product).then(buy, .storefront(alice, code: "DEU"), buy),
      start("a move during a purchase", product).then(
        .storefront(alice, code: "JPN", duringPurchase: true), buy, buy),
      start("the withdrawal", product).then(buy, .withdraw(id)),
    ]
  }

  private func refunds(of product: CatalogProduct) -> [FixedCase] {
    let (buy, refund) = (StoreAction.buy(alice, product.id), StoreAction.refund(alice, product.id))
    return [
      start("a refund", product).then(buy, refund, buy),
      start("an undone refund", product).then(buy, refund, .reverseRefund(alice, product.id)),
    ]
  }

  private func periods(of plan: CatalogProduct) -> [FixedCase] {
    let (buy, cancel) = (StoreAction.buy(alice, plan.id), StoreAction.cancel(alice, plan.id))
    // Los Angeles leaves daylight time on 7 November 2027, so this period is an hour longer.
    let autumn = StoreAction.advance(by: .days(306))
    return [
      start("renewals", plan).then(buy).justBeforeExpiry().pastExpiry().pastExpiry(),
      start("the expiry", plan).then(buy, cancel).justBeforeExpiry().pastExpiry().then(buy),
      start("a change of mind", plan).then(buy, cancel, .resume(alice, plan.id)).pastExpiry(),
      start("a year's renewals", plan).then(buy, .advance(by: .days(367)), cancel).pastExpiry(),
      start("a refund of an old period", plan).then(buy).pastExpiry()
        .then(.refund(alice, plan.id, which: .nth(1))),
      start("a refund of a renewal", plan).then(buy).pastExpiry().then(.refund(alice, plan.id)),
      start("a Los Angeles period", plan)
        .then(.timeZone(FixedCase.productionTimeZone), autumn, buy, cancel)
        .justBeforeExpiry().pastExpiry(),
    ]
  }

  private func billingTrouble(of plan: CatalogProduct) -> [FixedCase] {
    let failing: [StoreAction] = [.buy(alice, plan.id), .failBilling(alice)]
    let grace = [.grace(days: 16)] + failing
    let fix = StoreAction.fixBilling(alice)
    return [
      start("a recovery in grace", plan).then(grace).pastExpiry().then(fix),
      start("a recovery after grace", plan).then(grace).pastExpiry()
        .then(.advance(by: .days(17)), fix),
      start("a cancellation in grace", plan).then(grace).pastExpiry().then(.cancel(alice, plan.id)),
      start("the end of retry", plan).then(failing).pastExpiry()
        .then(.advance(by: .days(61)), fix, .buy(alice, plan.id)),
    ]
  }

  private func amendments(of plan: CatalogProduct) -> [FixedCase] {
    let (id, rise) = (
      plan.id, StoreAction.raisePrice(plan.id, to: plan.doubledPrice, needsConsent: true)
    )
    func paid(_ name: String) -> FixedCase { start(name, plan).then(.buy(alice, id)).pastExpiry() }
    return [
      paid("an extension").then(.cancel(alice, id), .extend(alice, id, days: 20))
        .justBeforeExpiry().pastExpiry(),
      paid("an accepted price rise").then(rise, .acceptPrice(alice, id)).pastExpiry(),
      paid("an unanswered price rise").then(rise).justBeforeExpiry().pastExpiry(),
      paid("a reissue").then(.reissue(alice, id), .refund(alice, id)),
      paid("an expiry with no reason").then(.expireWithoutIntent(alice, id)),
    ]
  }

  private var planChanges: [FixedCase] {
    let groups = Dictionary(grouping: products.filter { $0.groupId != nil }, by: \.groupId)
    let changes = products.filter { $0.groupId != nil }.flatMap { old in
      groups[old.groupId, default: []].filter { $0 != old }.map { (old: old, new: $0) }
    }
    // One of each kind: up, across or down, and to a shorter, equal or longer period.
    let kinds = changes.firstOfEach { old, new in
      [(new.level ?? 0) - (old.level ?? 0), Int(new.periodLength - old.periodLength)].map {
        $0.signum()
      }
    }
    return kinds.flatMap { old, new in
      let changed = FixedCase("a change from \(old.id) to \(new.id)", catalog: catalog)
        .then(.buy(alice, old.id), .buy(alice, new.id))
      return [
        changed.justBeforeExpiry().pastExpiry(), changed.then(.cancel(alice, new.id)).pastExpiry(),
        changed.then(.refund(alice, new.id)),
      ]
    }
  }

  /// Losing one product must not take away another.
  private var pairs: [FixedCase] {
    let lasting = products.filter { $0.type != .consumable }.firstOfEach { $0.groupId ?? $0.id }
    return lasting.prefix(4).flatMap { lost in
      lasting.prefix(4).filter { $0 != lost }.flatMap { kept in
        let both = FixedCase("the end of \(lost.id) beside \(kept.id)", catalog: catalog)
          .then(.buy(alice, kept.id), .buy(alice, lost.id, device: FixedCase.secondDevice))
        let expiry = lost.groupId.map { _ in both.then(.cancel(alice, lost.id)).pastExpiry() }
        return [both.then(.refund(alice, lost.id)), expiry].compactMap { $0 }
      }
    }
  }

  private func sharing(of product: CatalogProduct) -> [FixedCase] {
    let (id, leave) = (product.id, StoreAction.unshare(bob, with: alice))
    let shared: [StoreAction] = [.share(bob, with: alice), .buy(bob, id)]
    let own = StoreAction.buy(alice, id)
    let lapsed =
      product.type == .autoRenewable
      ? start("sharing after the end", product).then(own, .cancel(alice, id)).pastExpiry()
      : start("sharing after a refund", product).then(own, .refund(alice, id))
    return [
      start("the end of sharing", product).then(shared).then(leave),
      start("a relative's refund", product).then(shared).then(.refund(bob, id)),
      start("an own and a shared copy", product).then(own).then(shared).then(leave),
      lapsed.then(shared),
    ]
  }

  private func offers(of product: CatalogProduct) -> [FixedCase] {
    let id = product.id
    let lapsed = start("a return with an offer", product).then(.buy(alice, id)).pastExpiry()
      .then(.cancel(alice, id)).pastExpiry().then(.advance(by: .days(40)))
    return product.offers.firstOfEach(\.terms.type).compactMap { offer in
      offer.redemption(of: id, by: alice).map {
        (offer.terms.type == .code ? start("an offer code", product) : lapsed).then($0).pastExpiry()
      }
    }
  }

  private func passes(of pass: CatalogProduct) -> [FixedCase] {
    guard let days = passDays[pass.id] else { return [] }
    let buy = StoreAction.buy(alice, pass.id)
    let (most, rest) = (
      StoreAction.advance(by: .days(max(days - 2, 1))), StoreAction.advance(by: .days(4))
    )
    return [start("the end", pass).then(buy, most, rest, buy, most)]
  }
}

extension CatalogProduct {
  fileprivate var periodLength: TimeInterval {
    period?.end(from: StoreSimulator.defaultStart).timeIntervalSince(StoreSimulator.defaultStart)
      ?? 0
  }
}

extension Sequence {
  /// The first element with each key, in order.
  fileprivate func firstOfEach<Key: Hashable>(_ key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }
}
