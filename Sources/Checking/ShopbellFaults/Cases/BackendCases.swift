import ShopbellSimulator
import ShopbellStore

/// A case for each notification, and for each way in which backends are known to go wrong.
struct BackendCases {
  /// Steps that end in a change which a backend must get right.
  private typealias History = (name: String, steps: FixedCase)

  /// One more than a page of the Server API's history holds.
  private static let longHistory: Int = 21
  /// A race that needs luck gets this many chances.
  private static let raceTries: Int = 4
  /// As many different notifications as the server sends at one moment.
  private static let crowd: Int = 6

  private let paths: LifeCycleCases
  private let alice: String = AppAction.customer
  private let bob: String = FixedCase.relative

  init(_ paths: LifeCycleCases) { self.paths = paths }

  var all: [FixedCase] {
    let byProduct = [refundRequests, races, outages, submissions, forgeries, novelties, users]
    let groups: [[FixedCase]] = [
      byProduct.flatMap { paths.samples.flatMap($0) }, firstPlan.flatMap(planNews),
      paths.products.flatMap(promotions), planChanges, sharedPlans, strayNotifications,
      paths.products.flatMap(tokenlessReplays),
      paths.samples.flatMap(histories).flatMap(deliveries),
    ]
    return groups.flatMap { $0 }
  }

  private var firstPlan: [CatalogProduct] { Array(paths.plans.prefix(1)) }

  private func start(_ name: String, _ product: CatalogProduct, _ steps: StoreAction...)
    -> FixedCase
  {
    paths.start(name, product).then(steps)
  }

  private func siblings(of plan: CatalogProduct) -> [CatalogProduct] {
    paths.products.filter { $0.groupId != nil && $0.groupId == plan.groupId && $0 != plan }
  }

  /// A plan from which a change to this one is an upgrade.
  private func lowerPlan(than plan: CatalogProduct) -> CatalogProduct? {
    siblings(of: plan).first { $0.level ?? 0 > plan.level ?? 0 }
  }

  // MARK: What only a server hears of

  private func refundRequests(of product: CatalogProduct) -> [FixedCase] {
    let id = product.id
    let asked: [StoreAction] = [.buy(alice, id), .requestRefund(alice, id)]
    return [
      start("a declined refund", product).then(asked).then(.declineRefund(alice, id)),
      start("a refund that is granted twice", product).then(asked)
        .then(.refund(alice, id, reason: .appIssue), .reverseRefund(alice, id), .refund(alice, id)),
    ]
  }

  private func planNews(of plan: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (plan.id, StoreAction.buy(alice, plan.id))
    func paid(_ name: String) -> FixedCase { start(name, plan, buy).pastExpiry() }
    func inGrace(_ name: String, days: Int) -> FixedCase {
      start(name, plan, .grace(days: days), buy, .failBilling(alice)).pastExpiry()
    }
    return [
      paid("a mass extension").then(.extendAll(id, days: 20)).justBeforeExpiry().pastExpiry(),
      paid("a failed mass extension").then(.failNextExtension(alice), .extendAll(id, days: 20)),
      paid("a price rise that needs no consent")
        .then(.raisePrice(id, to: plan.doubledPrice, needsConsent: false)).pastExpiry(),
      paid("a declined price rise")
        .then(.raisePrice(id, to: plan.doubledPrice, needsConsent: true), .declinePrice(alice, id))
        .pastExpiry(),
      paid("the end after a withdrawal").then(.withdraw(id)).justBeforeExpiry().pastExpiry(),
      // Otherwise the request also turns auto-renew off, and that news would hide a mistake.
      start("a request after the cancellation", plan, buy, .cancel(alice, id))
        .then(.requestRefund(alice, id)),
      // Every other period begins at midnight, which hides a date that is kept without its time.
      start("a period from noon", plan, .advance(by: .hours(12)), buy, .cancel(alice, id))
        .justBeforeExpiry().then(.advance(by: .hours(1))),
      paid("a partial refund").then(.refund(alice, id, percent: 50)),
      paid("an undone refund of an old period")
        .then(.refund(alice, id, which: .nth(1)), .reverseRefund(alice, id)).justBeforeExpiry(),
      start("a refund undone too late", plan, buy, .refund(alice, id)).pastExpiry()
        .then(.reverseRefund(alice, id)),
      inGrace("a short grace", days: 3).then(.advance(by: .days(1)), .advance(by: .days(2))),
      inGrace("a long grace", days: 28).then(.advance(by: .days(26)), .advance(by: .days(2))),
      inGrace("a refund in grace", days: 16).then(.refund(alice, id)),
      inGrace("a request in grace", days: 16)
        .then(.requestRefund(alice, id), .declineRefund(alice, id)),
      inGrace("a second grace", days: 16).then(.fixBilling(alice), .failBilling(alice))
        .pastExpiry(),
    ]
  }

  private func promotions(of plan: CatalogProduct) -> [FixedCase] {
    guard let offer = plan.offers.first(where: { $0.terms.type == .promotional }) else { return [] }
    let (buy, take) = (
      StoreAction.buy(alice, plan.id), StoreAction.buy(alice, plan.id, offer: offer.terms.id)
    )
    let upgrade = lowerPlan(than: plan).map {
      start("an upgrade with an offer", plan, .buy(alice, $0.id), take)
    }
    return [
      start("an offer to a subscriber", plan, buy, take).pastExpiry(),
      start("an offer after the end", plan, buy, .cancel(alice, plan.id)).pastExpiry().then(take),
      upgrade,
    ].compactMap { $0 }
  }

  private var planChanges: [FixedCase] {
    let pairs = paths.products.lazy.compactMap { high in lowerPlan(than: high).map { ($0, high) } }
    guard let (low, high) = pairs.first else { return [] }
    let (buyLow, buyHigh) = (StoreAction.buy(alice, low.id), StoreAction.buy(alice, high.id))
    let upgraded = start("an upgrade", low, buyLow, buyHigh)
    return [
      start("a withdrawn downgrade", high, buyHigh, buyLow, buyHigh).pastExpiry(),
      start("a return to another plan", high, buyHigh, .cancel(alice, high.id)).pastExpiry()
        .then(buyLow),
      start("a refund after the upgrade", low, buyLow, buyHigh, .refund(alice, low.id)),
      start("a submission after the upgrade", low, buyLow, buyHigh)
        .then(.backend(.submit(customer: alice, product: low.id))),
    ] + deliveries(of: ("an upgrade from \(low.id)", upgraded))
  }

  private var sharedPlans: [FixedCase] {
    paths.products.filter { $0.isFamilyShareable && $0.groupId != nil }.prefix(1).map { plan in
      start("a shared life", plan, .share(bob, with: alice), .buy(bob, plan.id)).pastExpiry()
        .then(.cancel(bob, plan.id)).justBeforeExpiry().pastExpiry().then(.buy(bob, plan.id))
    }
  }

  private var strayNotifications: [FixedCase] {
    let rare: [NotificationType] = [
      .externalPurchaseToken, .metadataUpdate, .migration, .priceChange,
    ]
    func empty(_ name: String) -> FixedCase { FixedCase(name, catalog: paths.catalog) }
    return [
      empty("a test").then(.testNotification),
      empty("a guardian's withdrawn consent").then(.rescindConsent(alice)),
    ]
      + rare.map { type in
        empty("a notification of \(type)").then(firstPlan.map { .buy(alice, $0.id) })
          .then(.backend(.notify(type: type.rawValue, customer: alice)))
      }
  }

  private func novelties(of product: CatalogProduct) -> [FixedCase] {
    let buy = StoreAction.buy(alice, product.id)
    return [
      start("unknown fields in a purchase and refund", product, .webhooks(.unknownFields, count: 2))
        .then(buy, .refund(alice, product.id)),
      start("an unknown type after a purchase", product, buy)
        .then(.backend(.notify(type: "FUTURE_TYPE", customer: alice))),
    ]
  }

  // MARK: Deliveries

  private func histories(of product: CatalogProduct) -> [History] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    let (refund, cancel) = (StoreAction.refund(alice, id), StoreAction.cancel(alice, id))
    // A second purchase shows a refund that takes back too much.
    let isRepeatable = product.type == .consumable || product.type == .nonRenewing
    let bought = start("", product).then(isRepeatable ? [buy, buy] : [buy])
    var all: [History] = [
      ("a purchase", bought), ("a refund", bought.then(refund)),
      ("an undone refund", bought.then(refund, .reverseRefund(alice, id))),
      ("a purchase after a refund", bought.then(refund, buy)),
    ]
    if product.type == .autoRenewable {
      let (renewed, cancelled) = (bought.pastExpiry(), bought.justBeforeExpiry().then(cancel))
      let failing = start("", product, .grace(days: 16), buy, .failBilling(alice))
      let failed = failing.pastExpiry()
      // Its news has the same transaction as the failure's, and only older renewal information.
      let resumed = failing.justBeforeExpiry().then(cancel, .resume(alice, id))
      all += [
        ("a renewal", renewed), ("a second renewal", renewed.pastExpiry()),
        ("a refunded renewal", renewed.then(refund)),
        ("an extension", renewed.then(.extend(alice, id, days: 20))),
        ("the expiry", cancelled.pastExpiry()), ("a return", cancelled.pastExpiry().then(buy)),
        ("the start of grace", resumed.pastExpiry()),
        ("a recovery", failed.then(.fixBilling(alice))),
        ("the end of grace", failed.then(.advance(by: .days(16)))),
      ]
    }
    return all.map { ("\($0.name) of \(id)", $0.steps) }
  }

  /// The history's last notification comes twice, or the one before it comes after it.
  private func deliveries(of history: History) -> [FixedCase] {
    let steps = history.steps.steps
    func troubled(_ name: String, by trouble: StoreAction, beforeLast count: Int) -> FixedCase {
      FixedCase("\(history.name), \(name)", catalog: paths.catalog)
        .then(Array(steps.dropLast(count))).then(trouble).then(Array(steps.suffix(count)))
    }
    let twice = troubled("sent twice", by: .duplicateWebhooks(), beforeLast: 1)
    // A period that is too long or too short shows only at its end.
    let plan = steps.lazy.compactMap(productBought).last { paths.catalog[$0]?.groupId != nil }
    let repeated =
      plan.map {
        twice.justBeforeExpiry().then(.cancel(alice, $0)).pastExpiry()
      }
    guard steps.count > 1 else {
      return [repeated ?? twice, troubled("retried", by: .webhooks(.loseReply), beforeLast: 1)]
    }
    let reversed = troubled("in reverse", by: .reorderWebhooks(), beforeLast: 2)
    return [
      repeated ?? twice, plan == nil ? reversed : reversed.justBeforeExpiry(),
      troubled("before a retry", by: .webhooks(.loseReply), beforeLast: 2),
    ]
  }

  private func races(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    let (refund, one, two) = (
      StoreAction.refund(alice, id), StoreAction.webhooks(.atOnce),
      StoreAction.webhooks(.atOnce, count: 2)
    )
    let submit = StoreAction.backend(.submit(customer: alice, product: id, manner: .atOnce))
    let isCounted = product.type == .consumable
    let races = [
      start("simultaneous copies of a purchase", product, one, buy),
      start("a simultaneous purchase and refund", product, two, buy, refund),
      start("simultaneous submissions", product, .reorderWebhooks(), buy, submit),
    ]
    guard isCounted else { return races }
    let counted = [
      start("simultaneous purchases", product, .webhooks(.atOnce, count: Self.crowd))
        .then(Array(repeating: buy, count: Self.crowd)),
      start("simultaneous copies of a refund", product, buy, buy, one, refund),
    ]
    return (0..<Self.raceTries).flatMap { _ in races + counted }
  }

  private func outages(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    // A backend may wait before it retries, so only some products meet every kind of failure.
    let failures: [StoreAction] =
      product == paths.samples.first || product.type == .autoRenewable
      ? [.failAPI(), .rateLimitAPI(), .failAPI(isRetryable: true), .failAPI(notFound: .account)]
      : [.failAPI()]
    let harmless: StoreAction =
      product.type == .autoRenewable ? .cancel(alice, id) : .requestRefund(alice, id)
    let forged = StoreAction.backend(.forge(.otherRoot, .submit, customer: alice, product: id))
    return failures.map { failure in
      start("an outage in a purchase and refund", product, failure, buy, .normalAPI)
        .then(.advance(by: .hours(1)), failure, .refund(alice, id))
    } + [
      start("an outage after a purchase", product, buy, .failAPI(), harmless),
      start("a forged submission in an outage", product, .failAPI(), forged),
    ]
  }

  // MARK: Apps and strangers

  private func submissions(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    let submit = StoreAction.backend(.submit(customer: alice, product: id))
    let replay = StoreAction.backend(
      .submit(customer: alice, product: id, user: BackendAction.thief))
    let (late, refund) = (StoreAction.delayWebhooks(by: .hours(1)), StoreAction.refund(alice, id))
    let cases = [
      start("a second submission", product, buy, submit, submit),
      start("submissions before the notification", product, late, buy, submit, submit),
      start("a submission after a refund", product, buy, submit, refund, submit),
      start("another user's replay", product, buy, submit, replay, submit),
      start("a submission under another id", product, buy, submit)
        .then(.backend(.submit(customer: alice, product: id, manner: .otherId))),
      start("another user's early replay", product, buy, replay, submit),
      start("a replay before the notification", product, late, buy, submit, replay),
    ]
    guard product.type == .autoRenewable else { return cases }
    return cases + [
      start("a submission after a renewal", product, buy).pastExpiry().then(submit),
      start("a submission after the end", product, buy, .cancel(alice, id)).pastExpiry()
        .then(submit),
    ]
  }

  /// With no token in a purchase, only the first submission tells whose it is.
  private func tokenlessReplays(of product: CatalogProduct) -> [FixedCase] {
    let id = product.id
    let code = product.offers.first { $0.terms.type == .code }?.redemption(of: id, by: alice)
    let redeemed = code.map { start("another user's replay of a code", product, $0) }
    let shared = start("another user's replay of a shared copy", product)
      .then(.share(bob, with: alice), .buy(bob, id))
    return [redeemed, product.isFamilyShareable ? shared : nil].compactMap {
      $0?.then(
        .backend(.submit(customer: alice, product: id)),
        .backend(.submit(customer: alice, product: id, user: BackendAction.thief)))
    }
  }

  private func forgeries(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    return BackendAction.Flaw.allCases.flatMap { flaw in
      func forge(_ claim: BackendAction.Claim) -> StoreAction {
        .backend(.forge(flaw, claim, customer: alice, product: id))
      }
      let invented = [
        start("a forged purchase", product, forge(.purchase)),
        start("a forged submission", product, forge(.submit)),
      ]
      guard product == firstPlan.first ?? paths.samples.last else { return invented }
      return invented + [
        start("a forged refund", product, buy, forge(.refund)),
        start("the theft", product, buy, forge(.theft)),
      ]
    }
  }

  private func users(of product: CatalogProduct) -> [FixedCase] {
    let (id, buy) = (product.id, StoreAction.buy(alice, product.id))
    let both = start("two users' purchases", product, buy, .buy(bob, id), .refund(bob, id))
    guard product.type == .consumable else { return [both] }
    let many = Array(repeating: buy, count: Self.longHistory)
    return [
      both, start("a long history", product).then(many),
      start("a late notification", product, .delayWebhooks(by: .hours(157)), buy),
      start("a refund of one pack", product, .buy(alice, id, quantity: 3), buy)
        .then(.refund(alice, id), .reverseRefund(alice, id), .refund(alice, id, which: .nth(1)))
        .then(.reverseRefund(alice, id)),
    ]
  }
}

private func productBought(by step: StoreAction) -> String? {
  if case .customer(_, .buy(let purchase)) = step.kind { purchase.productId } else { nil }
}
