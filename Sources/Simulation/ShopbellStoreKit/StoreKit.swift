// Importing StoreKit brings in Foundation and `@Observable`, and apps rely on that.
@_exported import Foundation
@_exported import Observation

/// Stands in for the module's name, so that `StoreKit.Transaction` means what it always did.
public enum StoreKit {
  /// The same as `AppStore`.
  public typealias AppStore = ShopbellStoreKit.AppStore
  /// The same as `AppTransaction`.
  public typealias AppTransaction = ShopbellStoreKit.AppTransaction
  /// The same as `EntitlementTaskState`.
  public typealias EntitlementTaskState = ShopbellStoreKit.EntitlementTaskState
  /// The same as `Message`.
  public typealias Message = ShopbellStoreKit.Message
  /// The same as `Product`.
  public typealias Product = ShopbellStoreKit.Product
  /// The same as `PurchaseIntent`.
  public typealias PurchaseIntent = ShopbellStoreKit.PurchaseIntent
  /// The same as `RedeemOption`.
  public typealias RedeemOption = ShopbellStoreKit.RedeemOption
  /// The same as `Storefront`.
  public typealias Storefront = ShopbellStoreKit.Storefront
  /// The same as `StoreKitError`.
  public typealias StoreKitError = ShopbellStoreKit.StoreKitError
  /// The same as `Transaction`.
  public typealias Transaction = ShopbellStoreKit.Transaction
  /// The same as `VerificationResult`.
  public typealias VerificationResult = ShopbellStoreKit.VerificationResult
  /// The same as `SubscriptionInfo`.
  public typealias SubscriptionInfo = ShopbellStoreKit.SubscriptionInfo
  /// The same as `SubscriptionPeriod`.
  public typealias SubscriptionPeriod = ShopbellStoreKit.SubscriptionPeriod
  /// The same as `SubscriptionStatus`.
  public typealias SubscriptionStatus = ShopbellStoreKit.SubscriptionStatus
  /// The same as `SubscriptionRenewalInfo`.
  public typealias SubscriptionRenewalInfo = ShopbellStoreKit.SubscriptionRenewalInfo
  /// The same as `SubscriptionRenewalState`.
  public typealias SubscriptionRenewalState = ShopbellStoreKit.SubscriptionRenewalState
}

/// A short name for ``Product/SubscriptionInfo``.
public typealias SubscriptionInfo = Product.SubscriptionInfo
/// A short name for ``Product/SubscriptionPeriod``.
public typealias SubscriptionPeriod = Product.SubscriptionPeriod
/// A short name for ``Product/SubscriptionInfo/Status``.
public typealias SubscriptionStatus = Product.SubscriptionInfo.Status
/// A short name for ``Product/SubscriptionInfo/RenewalInfo``.
public typealias SubscriptionRenewalInfo = Product.SubscriptionInfo.RenewalInfo
/// A short name for ``Product/SubscriptionInfo/RenewalState``.
public typealias SubscriptionRenewalState = Product.SubscriptionInfo.RenewalState
