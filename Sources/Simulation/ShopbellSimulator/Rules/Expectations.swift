import ShopbellStore

/// A scenario's checks. They change nothing.
struct Expectations: StateUser {
  let state: StoreState
  let payloads: Payloads
  let deliveries: Deliveries

  func check(_ expectation: Expectation, of customer: CustomerKey) throws {
    let name = customers.name(of: customer)
    switch expectation {
    case .access(let id, let isExpected):
      guard try prices.product(id).type != .consumable else {
        throw ActionError(.notApplicable, "\(id) is a consumable; expect what was charged")
      }
      let access = payloads.access(of: customer)
      guard access.contains(id) != isExpected else { return }
      let held = access.isEmpty ? "nothing" : access.joined(separator: ", ")
      throw failure("\(name) to \(isExpected ? "have" : "lack") \(id)", "they have \(held)")
    case .status(let id, let expected):
      let actual = status(of: customer, inGroup: try prices.groupId(ofPlan: id))
      guard actual != expected else { return }
      throw failure("the status of \(name)'s \(id) to be \(expected.word)", "it is \(actual.word)")
    case .total(let kind, let amount, let currency):
      let totals = totals(kind, of: customer)
      guard currency != nil || totals.count < 2 else {
        let parts = totals.sorted { $0.key < $1.key }.map { "\($0.value) \($0.key)" }
        throw failure(
          "\(name) to be \(kind) \(amount) in one currency",
          "they were \(kind) \(parts.joined(separator: " and ")); "
            + "name the currency, as in: \(kind) \(parts[0])")
      }
      let actual = (currency.map { totals[$0] } ?? totals.values.first) ?? .zero
      guard actual != amount else { return }
      let unit = currency.map { " \($0)" } ?? ""
      throw failure(
        "\(name) to be \(kind) \(amount)\(unit) in all", "they were \(kind) \(actual)\(unit)")
    case .unfinished(let count):
      let actual = deliveries.unfinished(of: customer).count
      guard actual != count else { return }
      throw failure("\(name) to have \(count) unfinished", "they have \(actual)")
    }
  }

  /// That of the customer's own subscription, or failing that of a shared one.
  private func status(of customer: CustomerKey, inGroup groupId: String) -> SubscriptionState? {
    let key =
      subscriptions.own(of: customer, inGroup: groupId)
      ?? subscriptions.keys(of: customer).last { subscriptions[$0].groupId == groupId }
    return key.map { subscriptions[$0].state }
  }

  /// The sums that are above zero, by currency.
  private func totals(_ kind: Expectation.Total, of customer: CustomerKey) -> [String: Money] {
    history.charges(of: customer).reduce(into: [:]) { totals, key in
      let record = history[key]
      let amount = kind == .charged ? record.price : record.refunded
      guard amount > .zero else { return }
      let currency = conditions.storefront(code: record.storefront).currency
      totals[currency] = totals[currency, default: .zero] + amount
    }
  }

  private func failure(_ expected: String, _ found: String) -> ActionError {
    ActionError(.expectationFailed, "expected \(expected), but \(found)")
  }
}
