import ShopbellSimulator
import TestSupport

/// Seeded actions over the whole vocabulary of rules. Many are impossible, on purpose.
struct RandomActions {
  static let customers = ["a", "b", "c"]
  private var random: SplitMix64

  init(seed: UInt64) { random = SplitMix64(seed: seed) }

  mutating func next() -> StoreAction {
    let (who, other) = (pick(Self.customers), pick(Self.customers))
    let any = pick(sampleCatalog.products).id
    let plan = pick(["pro.monthly", "pro.monthly", "basic.monthly", "news.weekly"])
    let which: TransactionChoice = pick([.latest, .latest, .nth(1), .nth(2)])
    let wait = StoreAction.advance(by: .days(pick([1, 3, 10, 31, 70])))
    let isOn = pick([true, false, false])
    let common: [StoreAction] = [
      .buy(who, any), .buy(who, plan), wait, wait, .refund(who, plan, which: which),
      .reverseRefund(who, plan), .cancel(who, plan),
    ]
    let rare: [StoreAction] = [
      .buy(who, "pro.monthly", offer: pick(["half-price", "come-back"])),
      .redeem(who, code: pick(["WELCOME", "READER"])), .resume(who, plan), .failBilling(who),
      .failBilling(who), .fixBilling(who), .fixBilling(), .grace(days: pick([nil, 3, 16, 28])),
      .refund(who, any, percent: pick([100, 40])), .reverseRefund(who, any),
      .requestRefund(who, plan), .declineRefund(who, plan), .share(who, with: other),
      .share(who, with: other), .unshare(who, with: other), .extend(who, plan, days: 9),
      .extendAll(plan, days: 2), .raisePrice(plan, to: pick(["3", "11", "30"])),
      .acceptPrice(who, plan), .declinePrice(who, plan), .withdraw(plan), .relist(plan),
      .relist(plan), .expire(who, plan), .renew(who, plan), .askToBuy(who, isOn: isOn),
      .approve(who, plan), .interrupt(who), .resolve(), .resolve(who), .quit(who), .launch(who),
      .storefront(who, code: "DEU"), .reset, .delete(who, any),
    ]
    return pick(pick([common, rare]))
  }

  private mutating func pick<Item>(_ items: [Item]) -> Item { items.randomElement(using: &random)! }
}
