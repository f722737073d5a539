import ShopbellSimulator
import ShopbellStore

/// Mixes the store's steps with an app's. Each seed leaves about half the kinds of trouble out.
struct SearchStepGenerator {
  private enum Kind: CaseIterable {
    case store, crash, storage, duplicate, reorder, restore, quit, signIn, refusal
  }

  private var store: StoreStepGenerator
  private let kinds: [(weight: Int, value: Kind)]
  private var failingCall: SimulatedCall?

  init(seed: Int, products: [CatalogProduct], hasUsers: Bool) {
    var store = StoreStepGenerator(seed: seed, products: products)
    kinds = Kind.allCases.map { kind in
      switch kind {
      case .store: (24, kind)
      case .signIn where !hasUsers: (0, kind)
      default: (store.random.isOne(in: 2) ? 0 : kind == .crash ? 6 : 3, kind)
      }
    }
    self.store = store
  }

  mutating func next(in play: Playthrough) -> SearchStep {
    let hazards = play.hazards.state.withLock { $0 }
    switch store.random.pick(weighted: kinds) {
    case .store: return storeStep(in: play)
    case .crash:
      let point = store.random.pick(CrashPoint.allCases) ?? .afterSave
      return .app(.crash(point, count: store.random.pick(weighted: [(6, 1), (2, 2), (1, 3)])))
    case .storage: return .app(hazards.isStorageFailing ? .fixStorage : .failStorage)
    case .duplicate:
      guard store.random.isOne(in: 2), let old = store.random.pick(play.account.transactions)
      else { return .app(.duplicate) }
      return .store(.redeliver(SearchStep.customer, old.productId))
    case .reorder: return .app(hazards.holdsDeliveries ? .deliverNewestFirst : .holdDeliveries)
    case .restore: return .app(store.random.isOne(in: 3) ? .reinstall : .restore)
    case .quit: return .app(play.isAppRunning && store.random.isOne(in: 2) ? .quit : .launch)
    case .signIn: return .app(.signIn(play.user.other))
    case .refusal: return .store(toggleRefusal())
    }
  }

  private mutating func storeStep(in play: Playthrough) -> SearchStep {
    let step = store.next(for: play.account)
    // Most purchases are made in the app, and a consumable can be bought nowhere else.
    if case .buy(let id) = step,
      play.store.catalog[id]?.type == .consumable || !store.random.isOne(in: 5)
    {
      return .app(.buy(id))
    }
    return .store(step.action(for: SearchStep.customer, token: play.token))
  }

  private mutating func toggleRefusal() -> StoreAction {
    if let call = failingCall.take() { return .injectError(call, nil) }
    let call: SimulatedCall = store.random.isOne(in: 3) ? .purchase : .sync
    failingCall = call
    return .injectError(
      call, call == .purchase && store.random.isOne(in: 2) ? .cancelled : .network)
  }
}
