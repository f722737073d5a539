import ShopbellStore

/// A scenario's checks. They change nothing.
extension StoreState {
  mutating func expect(_ name: String, has isExpected: Bool, _ productId: String) throws {
    guard try product(productId).type != .consumable else {
      throw ActionError(.notApplicable, "\(productId) is a consumable; expect what was charged")
    }
    let customer = try customer(name)
    let access = access(of: customer)
    guard access.contains(productId) != isExpected else { return }
    let held = access.isEmpty ? "nothing" : access.joined(separator: ", ")
    throw failure("\(name) to \(isExpected ? "have" : "lack") \(productId)", "they have \(held)")
  }

  /// Judges the customer's own subscription in the product's group, or failing that a shared one.
  mutating func expect(_ name: String, _ productId: String, toBe state: SubscriptionState?) throws {
    guard let groupId = try product(productId).groupId else {
      throw ActionError(.notApplicable, "\(productId) is not an auto-renewable subscription")
    }
    let customer = try customer(name)
    let key =
      ownSubscription(of: customer, inGroup: groupId)
      ?? customers[customer].subscriptions.last { subscriptions[$0].groupId == groupId }
    let actual = key.map { subscriptions[$0].state }
    guard actual != state else { return }
    throw failure(
      "the status of \(name)'s \(productId) to be \(state.word)", "it is \(actual.word)")
  }

  mutating func expect(
    _ name: String, was verb: String, _ amount: Money, _ part: (TransactionRecord) -> Money
  ) throws {
    let customer = try customer(name)
    let actual = total(part, of: customer)
    guard actual != amount else { return }
    throw failure("\(name) to be \(verb) \(amount) in all", "they were \(verb) \(actual)")
  }

  mutating func expect(_ name: String, unfinished count: Int) throws {
    let customer = try customer(name)
    let actual = customers[customer].unfinished.count
    guard actual != count else { return }
    throw failure("\(name) to have \(count) unfinished", "they have \(actual)")
  }

  func total(_ part: (TransactionRecord) -> Money, of customer: CustomerKey) -> Money {
    customers[customer].transactions.reduce(.zero) { $0 + part(transactions[$1]) }
  }

  private func failure(_ expected: String, _ found: String) -> ActionError {
    ActionError(.expectationFailed, "expected \(expected), but \(found)")
  }
}

extension SubscriptionState? {
  /// The words for a subscription's status in a scenario.
  static let words: [(word: String, value: SubscriptionState?)] = [
    ("active", .active), ("expired", .expired), ("retry", .billingRetry), ("grace", .gracePeriod),
    ("revoked", .revoked), ("none", nil),
  ]

  var word: String { Self.words.first { $0.value == self }?.word ?? "unknown" }
}
