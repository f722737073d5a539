/// A call to the store that a test can make fail.
public struct SimulatedCall: RawRepresentable, Sendable, Hashable, Codable, CodingKeyRepresentable,
  CaseIterable
{
  /// The call's name in scenarios and JSON.
  public let rawValue: String

  /// Makes a call from its name.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// Loading products.
  public static let loadProducts: SimulatedCall = SimulatedCall(rawValue: "load-products")
  /// Buying a product.
  public static let purchase: SimulatedCall = SimulatedCall(rawValue: "purchase")
  /// Verifying a transaction.
  public static let verification: SimulatedCall = SimulatedCall(rawValue: "verification")
  /// Restoring purchases.
  public static let sync: SimulatedCall = SimulatedCall(rawValue: "sync")
  /// Asking for a subscription's status.
  public static let subscriptionStatus: SimulatedCall = SimulatedCall(
    rawValue: "subscription-status")
  /// Asking for the purchase of the app itself.
  public static let appTransaction: SimulatedCall = SimulatedCall(rawValue: "app-transaction")
  /// Showing the sheet that manages subscriptions.
  public static let manageSubscriptions: SimulatedCall = SimulatedCall(
    rawValue: "manage-subscriptions")
  /// Asking for a refund.
  public static let refundRequest: SimulatedCall = SimulatedCall(rawValue: "refund-request")
  /// Redeeming an offer code.
  public static let offerCodeRedeem: SimulatedCall = SimulatedCall(rawValue: "offer-code-redeem")

  /// Every call.
  public static let allCases: [SimulatedCall] = [
    .loadProducts, .purchase, .verification, .sync, .subscriptionStatus, .appTransaction,
    .manageSubscriptions, .refundRequest, .offerCodeRedeem,
  ]
}
