import ShopbellStore

extension StoreAction {
  /// Asks for a refund, which ``refund(_:_:which:percent:reason:)`` then grants or
  /// ``declineRefund(_:_:which:)`` refuses. For the current period it turns auto-renew off.
  public static func requestRefund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest,
    reason: ConsumptionRequestReason = .unintendedPurchase
  ) -> StoreAction {
    let word = reason == .unintendedPurchase ? nil : reason.word
    return StoreAction("request-refund", customer, product, which.word, option("reason", word)) {
      let key = try $0.transaction(customer, product, which) { $0.revocation == nil }
      try $0.requestRefund(of: key, reason: reason)
    }
  }

  /// Refunds a purchase, asked for or not, and revokes what it gave.
  public static func refund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest, percent: Int = 100,
    reason: RevocationReason = .other
  ) -> StoreAction {
    StoreAction(
      "refund", customer, product, which.word, option("percent", percent == 100 ? nil : percent),
      reason == .appIssue ? "app-issue" : nil
    ) {
      let key = try $0.transaction(customer, product, which, preferring: \.isRefundRequested)
      try $0.refund(key, percent: percent, reason: reason)
    }
  }

  /// Refuses a refund that was asked for.
  public static func declineRefund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction("decline-refund", customer, product, which.word) {
      try $0.declineRefund(
        of: $0.transaction(customer, product, which, preferring: \.isRefundRequested))
    }
  }

  /// Undoes a refund, as after a dispute. The customer pays again and gets the purchase back.
  public static func reverseRefund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction("reverse-refund", customer, product, which.word) {
      try $0.reverseRefund(of: $0.transaction(customer, product, which) { $0.revocation != nil })
    }
  }
}

extension Verb {
  static let refunds: [Verb] = [
    Verb("request-refund CUSTOMER PRODUCT [WHICH] [reason=REASON]", "Ask for a refund") { line in
      let reasons: [ConsumptionRequestReason] = [
        .unintendedPurchase, .fulfillmentIssue, .unsatisfiedWithPurchase, .legal, .other,
      ]
      return try .requestRefund(
        line.customer(), line.product(), which: line.transactionChoice(),
        reason: line.option("reason") { try $0.choice("a reason", reasons.map { ($0.word, $0) }) }
          ?? .unintendedPurchase)
    },
    Verb("refund CUSTOMER PRODUCT [WHICH] [percent=N] [app-issue]", "Grant a refund") {
      try .refund(
        $0.customer(), $0.product(), which: $0.transactionChoice(),
        percent: $0.option("percent") { try $0.number() } ?? 100,
        reason: $0.flag("app-issue") ? .appIssue : .other)
    },
    Verb("decline-refund CUSTOMER PRODUCT [WHICH]", "Refuse a refund that was asked for") {
      try .declineRefund($0.customer(), $0.product(), which: $0.transactionChoice())
    },
    Verb("reverse-refund CUSTOMER PRODUCT [WHICH]", "Undo a refund") {
      try .reverseRefund($0.customer(), $0.product(), which: $0.transactionChoice())
    },
  ]
}

extension ConsumptionRequestReason {
  fileprivate var word: String { String(rawValue.lowercased().map { $0 == "_" ? "-" : $0 }) }
}
