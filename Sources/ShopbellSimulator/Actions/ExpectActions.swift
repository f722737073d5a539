import ShopbellStore

// These change nothing. They throw an `ActionError` whose code is `expectationFailed`.
extension StoreAction {
  /// Checks that the store gives the customer access to a product.
  public static func expect(_ customer: String, has product: String) -> StoreAction {
    StoreAction("expect", customer, "has", product) { try $0.expect(customer, has: true, product) }
  }

  /// Checks that the store gives the customer no access to a product.
  public static func expect(_ customer: String, lacks product: String) -> StoreAction {
    StoreAction("expect", customer, "lacks", product) {
      try $0.expect(customer, has: false, product)
    }
  }

  /// Checks the state of the subscription in a product's group. Nil means never subscribed.
  public static func expect(_ customer: String, _ product: String, status: SubscriptionState?)
    -> StoreAction
  {
    StoreAction("expect", customer, "status", product, status.word) {
      try $0.expect(customer, product, toBe: status)
    }
  }

  /// Checks the sum of the prices of all the customer's transactions.
  public static func expect(_ customer: String, charged amount: Money) -> StoreAction {
    StoreAction("expect", customer, "charged", "\(amount)") {
      try $0.expect(customer, was: "charged", amount, \.price)
    }
  }

  /// Checks the sum of the customer's refunds, those for upgrades included.
  public static func expect(_ customer: String, refunded amount: Money) -> StoreAction {
    StoreAction("expect", customer, "refunded", "\(amount)") {
      try $0.expect(customer, was: "refunded", amount, \.refunded)
    }
  }

  /// Checks how many transactions are unfinished.
  public static func expect(_ customer: String, unfinished count: Int) -> StoreAction {
    StoreAction("expect", customer, "unfinished", "\(count)") {
      try $0.expect(customer, unfinished: count)
    }
  }

  /// Checks that the store refuses an action, and puts its reason on the timeline.
  public static func expectRefusal(of action: StoreAction) -> StoreAction {
    let rule: Rule = { state in
      do {
        switch action.effect {
        case .rule(let rule): try rule(&state)
        case .advance(let findDestination): _ = try findDestination(state)
        case .runClock, .stopClock: break
        }
      } catch {
        state.rollBack()
        return state.note("refuses \(action): \(error)")
      }
      throw ActionError(.expectationFailed, "expected a refusal, but the store allows \(action)")
    }
    return StoreAction(["expect-refusal"] + action.words, effect: .rule(rule))
  }
}

extension Verb {
  static let expectations: [Verb] = [
    Verb(
      forms: [
        ("expect CUSTOMER has|lacks PRODUCT", "Check access"),
        ("expect CUSTOMER status PRODUCT active|grace|retry|expired|revoked|none", "Check status"),
        ("expect CUSTOMER charged|refunded AMOUNT", "Check a total"),
        ("expect CUSTOMER unfinished N", "Check how many transactions are unfinished"),
      ]
    ) { line in
      let customer = try line.customer()
      let checks: [(String, Parser)] = [
        ("has", { try .expect(customer, has: $0.product()) }),
        ("lacks", { try .expect(customer, lacks: $0.product()) }),
        ("status", { try .expect(customer, $0.product(), status: $0.status()) }),
        ("charged", { try .expect(customer, charged: $0.money()) }),
        ("refunded", { try .expect(customer, refunded: $0.money()) }),
        ("unfinished", { try .expect(customer, unfinished: $0.number()) }),
      ]
      return try line.choice("a check", checks)(&line)
    },
    Verb("expect-refusal ACTION", "Check that the store refuses an action") {
      try .expectRefusal(of: $0.action())
    },
  ]
}
