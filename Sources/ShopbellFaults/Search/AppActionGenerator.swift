import RandomKit
import ShopbellSimulator
import ShopbellStore

/// Mixes the store's steps with an app's. Each seed leaves about half the kinds of trouble out.
struct AppActionGenerator {
  private enum Kind: CaseIterable {
    case store, crash, storage, duplicate, reorder, restore, quit, signIn, refusal
  }

  private var store: StoreActionGenerator
  private let kinds: [(weight: Int, value: Kind)]
  private var failingCall: SimulatedCall?

  init(seed: Int, products: [CatalogProduct], hasUsers: Bool) {
    var store = StoreActionGenerator(seed: seed, products: products)
    kinds = Kind.allCases.map { kind in
      switch kind {
      case .store: (24, kind)
      case .signIn where !hasUsers: (0, kind)
      default: (store.random.isOne(in: 2) ? 0 : kind == .crash ? 6 : 3, kind)
      }
    }
    self.store = store
  }

  mutating func next(in play: Playthrough) -> StoreAction {
    let faults = play.faults.state.withLock { $0 }
    let step: AppAction
    switch store.random.pick(weighted: kinds) {
    case .store: return storeAction(in: play)
    case .refusal: return toggleRefusal()
    case .crash:
      let point = store.random.pick(CrashPoint.allCases) ?? .afterSave
      step = .crash(point, count: store.random.pick(weighted: [(6, 1), (2, 2), (1, 3)]))
    case .storage: step = faults.isStorageFailing ? .fixStorage : .failStorage
    case .duplicate:
      if store.random.isOne(in: 2), let old = store.random.pick(play.account.transactions) {
        return .redeliver(AppAction.customer, old.productId)
      }
      step = .duplicate
    case .reorder: step = faults.holdsDeliveries ? .deliverNewestFirst : .holdDeliveries
    case .restore: step = store.random.isOne(in: 3) ? .reinstall : .restore
    case .quit: step = play.isAppRunning && store.random.isOne(in: 2) ? .quit : .launch
    case .signIn: step = .signIn(user: play.user.other.rawValue)
    }
    return StoreAction(.app(step))
  }

  private mutating func storeAction(in play: Playthrough) -> StoreAction {
    let action = store.next(for: play.account, token: play.token)
    // Most purchases are made in the app, and a consumable can be bought nowhere else.
    guard case .customer(_, .buy(let purchase)) = action.kind,
      play.store.catalog[purchase.productId]?.type == .consumable || !store.random.isOne(in: 5)
    else { return action }
    return StoreAction(.app(.buy(purchase.productId, sale: nil)))
  }

  private mutating func toggleRefusal() -> StoreAction {
    if let call = failingCall.take() { return .injectError(call, nil) }
    let call: SimulatedCall = store.random.isOne(in: 3) ? .purchase : .sync
    failingCall = call
    return .injectError(
      call, call == .purchase && store.random.isOne(in: 2) ? .cancelled : .network)
  }
}
