// So that `StoreKit.SKProduct` and its like mean what they always did.
extension StoreKit {
  /// The same as `SKDownload`.
  public typealias SKDownload = ShopbellStoreKit.SKDownload
  /// The same as `SKDownloadState`.
  public typealias SKDownloadState = ShopbellStoreKit.SKDownloadState
  /// The same as `SKError`.
  public typealias SKError = ShopbellStoreKit.SKError
  /// The same as `SKMutablePayment`.
  public typealias SKMutablePayment = ShopbellStoreKit.SKMutablePayment
  /// The same as `SKPayment`.
  public typealias SKPayment = ShopbellStoreKit.SKPayment
  /// The same as `SKPaymentDiscount`.
  public typealias SKPaymentDiscount = ShopbellStoreKit.SKPaymentDiscount
  /// The same as `SKPaymentQueue`.
  public typealias SKPaymentQueue = ShopbellStoreKit.SKPaymentQueue
  /// The same as `SKPaymentQueueDelegate`.
  public typealias SKPaymentQueueDelegate = ShopbellStoreKit.SKPaymentQueueDelegate
  /// The same as `SKPaymentTransaction`.
  public typealias SKPaymentTransaction = ShopbellStoreKit.SKPaymentTransaction
  /// The same as `SKPaymentTransactionObserver`.
  public typealias SKPaymentTransactionObserver = ShopbellStoreKit.SKPaymentTransactionObserver
  /// The same as `SKPaymentTransactionState`.
  public typealias SKPaymentTransactionState = ShopbellStoreKit.SKPaymentTransactionState
  /// The same as `SKProduct`.
  public typealias SKProduct = ShopbellStoreKit.SKProduct
  /// The same as `SKProductDiscount`.
  public typealias SKProductDiscount = ShopbellStoreKit.SKProductDiscount
  /// The same as `SKProductStorePromotionController`.
  public typealias SKProductStorePromotionController = ShopbellStoreKit
    .SKProductStorePromotionController
  /// The same as `SKProductStorePromotionVisibility`.
  public typealias SKProductStorePromotionVisibility = ShopbellStoreKit
    .SKProductStorePromotionVisibility
  /// The same as `SKProductSubscriptionPeriod`.
  public typealias SKProductSubscriptionPeriod = ShopbellStoreKit.SKProductSubscriptionPeriod
  /// The same as `SKProductsRequest`.
  public typealias SKProductsRequest = ShopbellStoreKit.SKProductsRequest
  /// The same as `SKProductsRequestDelegate`.
  public typealias SKProductsRequestDelegate = ShopbellStoreKit.SKProductsRequestDelegate
  /// The same as `SKProductsResponse`.
  public typealias SKProductsResponse = ShopbellStoreKit.SKProductsResponse
  /// The same as `SKReceiptRefreshRequest`.
  public typealias SKReceiptRefreshRequest = ShopbellStoreKit.SKReceiptRefreshRequest
  /// The same as `SKRequest`.
  public typealias SKRequest = ShopbellStoreKit.SKRequest
  /// The same as `SKRequestDelegate`.
  public typealias SKRequestDelegate = ShopbellStoreKit.SKRequestDelegate
  /// The same as `SKStoreReviewController`.
  public typealias SKStoreReviewController = ShopbellStoreKit.SKStoreReviewController
  /// The same as `SKStorefront`.
  public typealias SKStorefront = ShopbellStoreKit.SKStorefront
}
