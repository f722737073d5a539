/// One of StoreKit's calls that a test session can make fail.
public protocol FailableStoreKitAPI<Failure>: Sendable {
  /// The ways in which it fails.
  associatedtype Failure: SKTestFailure
}

/// Stands for loading products.
public struct StoreKitLoadProductsAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.LoadProducts
  /// The same as `.loadProducts`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitLoadProductsAPI {
  /// Stands for loading products.
  public static var loadProducts: Self { Self() }
}

/// Stands for a purchase.
public struct StoreKitPurchaseAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.Purchase
  /// The same as `.purchase`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitPurchaseAPI {
  /// Stands for a purchase.
  public static var purchase: Self { Self() }
}

/// Stands for verification.
public struct StoreKitVerificationAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.Verification
  /// The same as `.verification`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitVerificationAPI {
  /// Stands for verification.
  public static var verification: Self { Self() }
}

/// Stands for a restore.
public struct StoreKitAppStoreSyncAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.AppStoreSync
  /// The same as `.appStoreSync`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitAppStoreSyncAPI {
  /// Stands for a restore.
  public static var appStoreSync: Self { Self() }
}

/// Stands for asking for a subscription's status.
public struct StoreKitSubscriptionStatusAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.SubscriptionStatus
  /// The same as `.subscriptionStatus`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitSubscriptionStatusAPI {
  /// Stands for asking for a subscription's status.
  public static var subscriptionStatus: Self { Self() }
}

/// Stands for asking for the app transaction.
public struct StoreKitAppTransactionAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.AppTransaction
  /// The same as `.appTransaction`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitAppTransactionAPI {
  /// Stands for asking for the app transaction.
  public static var appTransaction: Self { Self() }
}

/// Stands for the sheet that manages subscriptions.
public struct StoreKitManageSubscriptionsAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.ManageSubscriptions
  /// The same as `.manageSubscriptions`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitManageSubscriptionsAPI {
  /// Stands for the sheet that manages subscriptions.
  public static var manageSubscriptions: Self { Self() }
}

/// Stands for the refund sheet.
public struct StoreKitRefundRequestAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.RefundRequest
  /// The same as `.refundRequest`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitRefundRequestAPI {
  /// Stands for the refund sheet.
  public static var refundRequest: Self { Self() }
}

/// Stands for the offer code sheet.
public struct StoreKitOfferCodeRedeemAPI: FailableStoreKitAPI {
  /// The ways in which it fails.
  public typealias Failure = SKTestFailures.OfferCodeRedeem
  /// The same as `.offerCodeRedeem`.
  public init() {}
}

extension FailableStoreKitAPI where Self == StoreKitOfferCodeRedeemAPI {
  /// Stands for the offer code sheet.
  public static var offerCodeRedeem: Self { Self() }
}
