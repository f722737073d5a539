import ShopbellSimulator
import ShopbellStore

/// A case for each way in which apps are known to lose or double a purchase.
struct TroubleCases {
  /// A race shows in perhaps one order of ten, so each is played in this many.
  private static let orders: Range<Int> = 0..<24

  private let paths: LifeCycleCases
  private let terms: AppTerms
  private let alice: String = AppAction.customer

  init(_ paths: LifeCycleCases, terms: AppTerms) {
    self.paths = paths
    self.terms = terms
  }

  var all: [FixedCase] {
    let kinds = [crashes, backlogs, deliveries, races, interruptions, restores, outages, users]
    return kinds.flatMap { paths.samples.flatMap($0) } + paths.plans.prefix(1).flatMap(lapses)
      + paths.products.filter { terms.promoted.contains($0.id) }.flatMap(promotions)
  }

  private func start(_ name: String, _ product: CatalogProduct, _ steps: StoreAction...)
    -> FixedCase
  {
    paths.start(name, product).then(steps)
  }

  /// A purchase that reaches the app as an update.
  private func approval(of id: String) -> [StoreAction] {
    [.askToBuy(alice, isOn: true), .buy(alice, id), .askToBuy(alice, isOn: false)]
  }

  private func crashes(of product: CatalogProduct) -> [FixedCase] {
    let saves = (1...4).flatMap {
      [AppAction.crash(.beforeSave, count: $0), .crash(.afterSave, count: $0)]
    }
    let others = [CrashPoint.afterCharge, .beforeFinish, .afterFinish].map {
      AppAction.crash($0, count: 1)
    }
    return (others + saves + [.failStorage]).flatMap { trouble in
      [
        start("trouble in a purchase", product, .app(trouble), .buy(alice, product.id)),
        start("trouble in an approval", product).then(approval(of: product.id))
          .then(.app(trouble), .approve(alice, product.id)),
      ]
    }
  }

  /// Two purchases of one product wait for the app, and the trouble falls between them.
  private func backlogs(of product: CatalogProduct) -> [FixedCase] {
    guard product.type == .consumable else { return [] }
    let approve = StoreAction.approve(alice, product.id)
    let troubles: [AppAction] = [
      .fixStorage, .crash(.afterFinish, count: 1), .crash(.afterSave, count: 1),
      .crash(.beforeFinish, count: 2),
    ]
    return troubles.map { trouble in
      start("a backlog", product).then(approval(of: product.id) + approval(of: product.id))
        .then(.app(.quit), approve, approve, .app(trouble), .app(.launch))
    }
  }

  private func deliveries(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    let (hold, release) = (StoreAction.app(.holdDeliveries), StoreAction.app(.deliverNewestFirst))
    return [
      start("a repeated delivery", product, buy, .app(.duplicate)),
      start("a delivery repeated at launch", product, buy, .app(.quit), .redeliver(alice, id)),
      start("an old delivery repeated", product, buy, buy, .redeliver(alice, id, which: .nth(1))),
      start("a delivery after a refund", product, buy, .refund(alice, id), .app(.duplicate)),
      start("a refund before the delivery", product).then(approval(of: id))
        .then(hold, .approve(alice, id), .refund(alice, id), release),
      start("two deliveries at launch", product).then(approval(of: id))
        .then(paths.samples.filter { $0 != product }.flatMap { approval(of: $0.id) })
        .then(.app(.quit)).then(paths.samples.map { .approve(alice, $0.id) }),
      start("a refund while unfinished", product, .app(.crash(.afterCharge, count: 1)), buy)
        .then(.refund(alice, id)),
    ]
  }

  private func races(of product: CatalogProduct) -> [FixedCase] {
    let buy = StoreAction.buy(alice, product.id)
    let orders = product.type == .consumable ? Self.orders : Self.orders.prefix(4)
    return orders.flatMap { seed in
      let order: [StoreAction] = seed == 0 ? [] : [.app(.order(seed))]
      return [
        start("a result and an update", product).then(order).then(.app(.echoResult), buy),
        start("a launch with an unfinished purchase", product).then(order)
          .then(.app(.crash(.afterCharge, count: 1)), buy),
      ]
    }
  }

  /// Something arrives while the payment sheet of another purchase is up.
  private func interruptions(of product: CatalogProduct) -> [FixedCase] {
    paths.samples.flatMap { other in
      let (open, pay) = (
        StoreAction.app(.openSheet(product.id)), StoreAction.buy(alice, product.id)
      )
      return [
        start("an approval during a purchase", product).then(approval(of: other.id))
          .then(open, .approve(alice, other.id), pay),
        start("a refund during a purchase", product, .buy(alice, other.id))
          .then(open, .refund(alice, other.id), pay),
      ]
    }
  }

  private func restores(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy, restore) = (
      product.id, StoreAction.buy(alice, product.id), StoreAction.app(.restore)
    )
    var cases = [
      start("a needless restore", product, buy, restore, restore),
      start("a restore", product, buy, .app(.reinstall), restore, restore, buy),
      start(
        "a restore after a refund", product, buy, .refund(alice, id), .app(.reinstall), restore),
      start("a failed restore", product, buy, .injectError(.sync, .network), restore),
      start("a restore after a failed one", product, buy, .app(.reinstall))
        .then(.injectError(.sync, .cancelled), restore, .injectError(.sync, nil), restore),
      start("a restore of everything", product).then(paths.samples.map { .buy(alice, $0.id) })
        .then(.app(.reinstall), restore),
    ]
    if product.type == .nonConsumable || product.type == .autoRenewable {
      let elsewhere = StoreAction.buy(alice, id, device: FixedCase.secondDevice)
      cases.append(
        start("a purchase finished elsewhere", product, .app(.quit), elsewhere, .finish(alice, id)))
    }
    return cases
  }

  private func outages(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    let forge = StoreAction.injectError(.verification, .invalidSignature)
    let failures = [SimulatedCall.loadProducts, .subscriptionStatus].map {
      StoreAction.injectError($0, .network)
    }
    let networks = AppAction.Network.allCases.filter { $0 != .normal }.map {
      StoreAction.app(.network($0))
    }
    return [
      start("an unverified purchase", product, forge, buy, .app(.launch)),
      start("an unverified approval", product).then(approval(of: id)).then(
        forge, .approve(alice, id)),
      start("a purchase after an offline launch", product, failures[0], .app(.launch))
        .then(.injectError(.loadProducts, nil), .app(.foreground), buy),
      start("a failed purchase", product, .injectError(.purchase, .network), buy)
        .then(.injectError(.purchase, nil), buy),
    ]
      + (failures + networks).flatMap { outage in
        [
          start("an outage after a purchase", product, buy, outage, .app(.foreground))
            .then(.app(.restore), .app(.launch)),
          start("an outage during a purchase", product, outage, buy, .app(.duplicate)),
          start("an outage during an approval", product).then(approval(of: id))
            .then(outage, .app(.launch), .approve(alice, id)),
        ]
      }
  }

  private func users(of product: CatalogProduct) -> [FixedCase] {
    let (buy, second) = (StoreAction.buy(alice, product.id), StoreAction.app(.signIn(user: 2)))
    return [
      start("another user after a purchase", product, buy, second, .app(.restore)),
      start(
        "another user's redelivery", product, .app(.crash(.afterCharge, count: 1)), buy, second),
      start("another user's approval", product).then(approval(of: product.id))
        .then(second, .approve(alice, product.id)),
    ]
  }

  /// The app hears of a period only after it has ended.
  private func lapses(of plan: CatalogProduct) -> [FixedCase] {
    let (buy, cancel) = (StoreAction.buy(alice, plan.id), StoreAction.cancel(alice, plan.id))
    let away = { (name: String, trouble: AppAction) in
      start(name, plan, buy, .app(trouble)).pastExpiry().pastExpiry()
    }
    return [
      away("missed renewals", .quit),
      away("missed renewals and the expiry", .quit).then(cancel).pastExpiry().then(
        .app(.launch), buy),
      away("renewals in reverse", .holdDeliveries).then(.app(.deliverNewestFirst)),
      start("a delivery after the expiry", plan, buy, cancel).pastExpiry().then(.app(.duplicate)),
      start("an old period redelivered", plan, buy).pastExpiry()
        .then(.redeliver(alice, plan.id, which: .nth(1))),
      start("a restore after the expiry", plan, buy, cancel).pastExpiry()
        .then(.app(.reinstall), .app(.restore)),
    ]
  }

  private func promotions(of product: CatalogProduct) -> [FixedCase] {
    let tap = StoreAction.promote(alice, product.id)
    return [
      start("a promotion", product, tap),
      start("a promotion that opens the app", product, .app(.quit), tap),
    ]
  }
}
