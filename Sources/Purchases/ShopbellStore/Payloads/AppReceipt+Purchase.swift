import Foundation

extension AppReceipt {
  /// One in-app purchase or renewal in a receipt.
  public struct Purchase: Sendable, Hashable, Codable {
    /// The product that was bought.
    public var productId: String
    /// Identifies this purchase or renewal.
    public var transactionId: String
    /// When the charge was made, or the period began.
    public var purchaseDate: Date
    /// How many were bought.
    public var quantity: Int = 1
    /// The id of the first purchase. Xcode often leaves it out.
    public var originalTransactionId: String?
    /// When the first purchase was made.
    public var originalPurchaseDate: Date?
    /// The kind of product, from a field that Apple does not document.
    public var type: ProductType?
    /// When an auto-renewable subscription's period ends.
    public var expiresDate: Date?
    /// When it was refunded, or replaced by an upgrade.
    public var cancellationDate: Date?
    /// Why it was refunded.
    public var cancellationReason: RevocationReason?
    /// Identifies one billing period of a subscription.
    public var webOrderLineItemId: String?
    /// Whether the period is a free trial.
    public var isTrialPeriod: Bool?
    /// Whether the period has an introductory price.
    public var isInIntroOfferPeriod: Bool?
    /// The promotional offer applied.
    public var promotionalOfferId: String?

    /// Makes one from the fields that are always present.
    public init(productId: String, transactionId: String, purchaseDate: Date) {
      self.productId = productId
      self.transactionId = transactionId
      self.purchaseDate = purchaseDate
    }

    /// The entry that a receipt holds for a transaction.
    public init(_ transaction: TransactionInfo) {
      self.init(
        productId: transaction.productId, transactionId: transaction.transactionId,
        purchaseDate: transaction.purchaseDate)
      quantity = transaction.quantity
      originalTransactionId = transaction.originalTransactionId
      originalPurchaseDate = transaction.originalPurchaseDate ?? transaction.purchaseDate
      type = transaction.type
      expiresDate = transaction.expiresDate
      cancellationDate = transaction.revocationDate
      cancellationReason = transaction.revocationReason
      webOrderLineItemId = transaction.webOrderLineItemId
      let isFree = transaction.offerDiscountType == .freeTrial
      isTrialPeriod = isFree
      if transaction.type == .autoRenewable {
        isInIntroOfferPeriod = transaction.offerType == .introductory && !isFree
      }
      if transaction.offerType == .promotional { promotionalOfferId = transaction.offerIdentifier }
    }
  }
}

extension AppReceipt.Purchase: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("productId", \.productId),
    WireField("transactionId", \.transactionId),
    WireField("purchaseDate", \.purchaseDate),
    WireField("quantity", \.quantity),
    WireField("originalTransactionId", \.originalTransactionId),
    WireField("originalPurchaseDate", \.originalPurchaseDate),
    WireField("type", \.type),
    WireField("expiresDate", \.expiresDate),
    WireField("cancellationDate", \.cancellationDate),
    WireField("cancellationReason", \.cancellationReason),
    WireField("webOrderLineItemId", \.webOrderLineItemId),
    WireField("isTrialPeriod", \.isTrialPeriod),
    WireField("isInIntroOfferPeriod", \.isInIntroOfferPeriod),
    WireField("promotionalOfferId", \.promotionalOfferId),
  ]

  init(_ object: WireObject) throws {
    try self.init(
      productId: object.read("productId"), transactionId: object.read("transactionId"),
      purchaseDate: object.read("purchaseDate"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
