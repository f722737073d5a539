/// A sheet of the store's own that an app asks to show, other than the ``PaymentSheet``. More may
/// be added.
@nonexhaustive public enum StoreSheet: Sendable, Hashable, Codable {
  /// Asks for a refund of a transaction.
  case refundRequest(transactionId: String)
  /// Lists the customer's subscriptions, in one group or in all.
  case manageSubscriptions(groupId: String?)
  /// Takes an offer code.
  case offerCode
  /// Asks for a rating.
  case review
  /// Tells of a card that failed.
  case billingIssue
  /// Asks for consent to a higher price.
  case priceIncreaseConsent
  /// Shows a lapsed subscriber an offer.
  case winBackOffer
}

/// How a ``StoreSheet`` closed.
package enum SheetOutcome: Sendable, Codable {
  case dismissed
  case confirmed
  case redeemed(Signed<TransactionInfo>)
}
