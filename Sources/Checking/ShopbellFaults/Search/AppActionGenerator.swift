import RandomKit
import ShopbellSimulator
import ShopbellStore

/// Mixes the store's steps with an app's. Each seed leaves about half the kinds of trouble out.
struct AppActionGenerator {
  private enum Kind {
    case store, crash, storage, duplicate, reorder, restore, quit, signIn, refusal
    case rare, outage, network, order, sheet, echo, foreground

    static let everyday: [Kind] = [
      .crash, .storage, .duplicate, .reorder, .restore, .quit, .signIn, .refusal,
    ]
    static let wide: [Kind] = [.rare, .outage, .network, .order, .sheet, .echo, .foreground]
  }

  private let search: AppSearch
  private var store: StoreActionGenerator
  private var kinds: [(weight: Int, value: Kind)] = [(24, .store)]
  private var failingCall: SimulatedCall?

  init(seed: Int, search: AppSearch) {
    self.search = search
    store = StoreActionGenerator(seed: seed, products: search.products)
    for kind in Kind.everyday + (search.isWide ? Kind.wide : [])
    where kind != .signIn || search.abilities.hasUsers {
      let weight = kind == .rare ? 12 : kind == .crash ? 6 : 3
      if !store.random.isOne(in: 2) { kinds.append((weight, kind)) }
    }
  }

  mutating func next(in play: Playthrough) -> StoreAction {
    if let id = play.sheet, store.random.isOne(in: 2) { return .app(.buy(id, sale: nil)) }
    while true {
      let step = step(of: store.random.pick(weighted: kinds), in: play)
      if !search.isWide || search.isFair(step) { return step }
    }
  }

  private mutating func step(of kind: Kind, in play: Playthrough) -> StoreAction {
    let faults = play.faults.state.withLock { $0 }
    switch kind {
    case .store: return storeAction(in: play)
    case .rare: return rareAction(in: play)
    case .refusal: return toggleFailure { $0.isOne(in: 3) ? .purchase : .sync }
    case .outage:
      let calls: [SimulatedCall] = [.verification, .loadProducts, .subscriptionStatus]
      return toggleFailure { $0.pick(calls) ?? .verification }
    case .crash:
      let point = store.random.pick(CrashPoint.allCases) ?? .afterSave
      return .app(.crash(point, count: store.random.pick(weighted: [(6, 1), (2, 2), (1, 3)])))
    case .storage: return .app(faults.isStorageFailing ? .fixStorage : .failStorage)
    case .duplicate:
      if store.random.isOne(in: 2), let old = store.random.pick(play.account.transactions) {
        return .redeliver(AppAction.customer, old.productId)
      }
      return .app(.duplicate)
    case .reorder: return .app(faults.holdsDeliveries ? .deliverNewestFirst : .holdDeliveries)
    case .restore: return .app(store.random.isOne(in: 3) ? .reinstall : .restore)
    case .quit: return .app(play.isAppRunning && store.random.isOne(in: 2) ? .quit : .launch)
    case .signIn: return .app(.signIn(user: play.user.other.rawValue))
    case .network:
      let trouble = store.random.pick(AppAction.Network.allCases.filter { $0 != .normal })
      return .app(.network(faults.network == .normal ? trouble ?? .down : .normal))
    case .order: return .app(.order(1 + store.random.number(below: 999)))
    case .sheet: return .app(.openSheet(store.productId()))
    case .echo: return .app(.echoResult)
    case .foreground: return .app(.foreground)
    }
  }

  private mutating func storeAction(in play: Playthrough) -> StoreAction {
    let action = store.next(for: play.account, token: play.token)
    // Most purchases are made in the app, and a consumable can be bought nowhere else.
    guard case .customer(_, .buy(let purchase)) = action.kind,
      search.catalog[purchase.productId]?.type == .consumable || !store.random.isOne(in: 5)
    else { return action }
    return .app(.buy(purchase.productId, sale: nil))
  }

  private mutating func rareAction(in play: Playthrough) -> StoreAction {
    let id = store.productId()
    if search.terms.promoted.contains(id), store.random.isOne(in: 4) {
      return .promote(AppAction.customer, id)
    }
    return AppSearch.inApp(store.rareAction(for: play.account, in: search.catalog))
  }

  /// One call fails at a time.
  private mutating func toggleFailure(of choose: (inout SplitMix64) -> SimulatedCall) -> StoreAction
  {
    if let call = failingCall.take() { return .injectError(call, nil) }
    let call = choose(&store.random)
    failingCall = call
    if call == .verification { return .injectError(call, .invalidSignature) }
    return .injectError(
      call, call == .purchase && store.random.isOne(in: 2) ? .cancelled : .network)
  }
}
