import ShopbellStore

/// The numbers of a receipt's attributes.
enum ReceiptField: Int64 {
  case environment = 0
  case appAppleId = 1
  case bundleId = 2
  case applicationVersion = 3
  case opaqueValue = 4
  case deviceHash = 5
  case creationDate = 12
  case purchase = 17
  case firstDownloadDate = 18
  case originalApplicationVersion = 19
  case expirationDate = 21

  case quantity = 1701
  case productId = 1702
  case transactionId = 1703
  case purchaseDate = 1704
  case originalTransactionId = 1705
  case originalPurchaseDate = 1706
  case productType = 1707
  case expiresDate = 1708
  case webOrderLineItemId = 1711
  case cancellationDate = 1712
  case isTrialPeriod = 1713
  case isInIntroOfferPeriod = 1719
  case cancellationReason = 1720
  case promotionalOfferId = 1721

  /// By their number in `productType`. 4 appears on free subscriptions, and has no counterpart.
  static let productTypes: [ProductType] = [
    .nonConsumable, .consumable, .nonRenewing, .autoRenewable,
  ]
}
