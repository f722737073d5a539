import RandomKit
import ShopbellSimulator

/// Picks the steps of a random sequence for a backend: the store's own, and troubles between them.
package struct BackendActionGenerator {
  /// Faults that the App Store really has. Nothing is lost for good, since a backend that only
  /// listens could not survive that.
  private static let deliveryFaults: [(weight: Int, value: StoreAction)] = [
    (3, .duplicateWebhooks()), (3, .reorderWebhooks()), (1, .reorderWebhooks(count: 3)),
    (2, .delayWebhooks(by: .hours(1))), (2, .delayWebhooks(by: .hours(157))),
    (1, .resendWebhook(AppAction.customer)), (2, .webhooks(.loseReply)), (1, .webhooks(.atOnce)),
    (1, .webhooks(.atOnce, count: 2)), (1, .webhooks(.unknownFields)),
  ]

  private let terms: BackendTerms
  private var store: StoreActionGenerator

  package init(seed: Int, terms: BackendTerms) {
    (self.terms, store) = (terms, StoreActionGenerator(seed: seed, products: terms.products))
  }

  /// A fair step, which the store may yet refuse.
  package mutating func next(for account: CustomerAccount) -> StoreAction {
    while true {
      let step = anyStep(for: account)
      if terms.isFair(step) { return step }
    }
  }

  private mutating func anyStep(for account: CustomerAccount) -> StoreAction {
    let name = account.name
    switch store.random.number(below: 16) {
    case 0..<4: return store.random.pick(weighted: Self.deliveryFaults)
    case 4..<6: return store.rareAction(for: account, in: terms.catalog)
    case 6:
      let id = store.productId()
      let choices: [StoreAction] = [
        .requestRefund(name, id), .declineRefund(name, id),
        .backend(.submit(customer: name, product: id)),
      ]
      return store.random.pick(choices) ?? choices[0]
    default: return store.next(for: account, token: nil)
    }
  }
}
