/// An error that a test session can simulate. Only those in ``SKTestFailures`` have an effect.
public protocol SKTestFailure: Equatable, Sendable {}

/// The errors that each of StoreKit's calls can be made to throw.
public enum SKTestFailures {
  /// The errors of loading products.
  @nonexhaustive public enum LoadProducts: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }

  /// The errors of a purchase.
  @nonexhaustive public enum Purchase: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)
    /// An error of this call's own.
    case purchase(Product.PurchaseError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }

  /// The errors of verification.
  @nonexhaustive public enum Verification: SKTestFailure {
    /// Every signed value is unverified, for this reason.
    case verification(VerificationResult<Any>.VerificationError)
  }

  /// The errors of a restore.
  @nonexhaustive public enum AppStoreSync: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }

  /// The errors of asking for a subscription's status.
  @nonexhaustive public enum SubscriptionStatus: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }

  /// The errors of asking for the app transaction.
  @nonexhaustive public enum AppTransaction: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }

  /// The errors of the sheet that manages subscriptions.
  @nonexhaustive public enum ManageSubscriptions: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }

  /// The errors of the refund sheet.
  @nonexhaustive public enum RefundRequest: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)
    /// An error of this call's own.
    case refundRequest(Transaction.RefundRequestError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }

  /// The errors of the offer code sheet.
  @nonexhaustive public enum OfferCodeRedeem: SKTestFailure {
    /// An error that any call can throw.
    case generic(StoreKitError)

    /// Whether both are the same case of the same error.
    public static func == (first: Self, second: Self) -> Bool { first.code == second.code }
  }
}
