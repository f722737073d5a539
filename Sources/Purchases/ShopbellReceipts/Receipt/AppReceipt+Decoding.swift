import Foundation
import ShopbellStore

extension AppReceipt {
  init(payload: ArraySlice<UInt8>) throws(VerificationFailure) {
    let fields = try ReceiptAttributes(payload)
    let receiptType = try fields.requiredText(.environment)
    try self.init(
      bundleId: fields.requiredText(.bundleId),
      environment: StoreEnvironment(receiptType: receiptType),
      creationDate: fields.requiredDate(.creationDate))
    self.receiptType = receiptType
    applicationVersion = try fields.text(.applicationVersion)
    originalApplicationVersion = try fields.text(.originalApplicationVersion)
    originalPurchaseDate = try fields.date(.firstDownloadDate)
    expirationDate = try fields.date(.expirationDate)
    appAppleId = try fields.integer(.appAppleId).flatMap { $0 == 0 ? nil : $0 }
    opaqueValue = fields[.opaqueValue].map { Data($0) }
    deviceHash = fields[.deviceHash].map { Data($0) }
    purchases = try fields.purchases.map(Purchase.init(payload:))
  }
}

extension AppReceipt.Purchase {
  fileprivate init(payload: ArraySlice<UInt8>) throws(VerificationFailure) {
    let fields = try ReceiptAttributes(payload)
    try self.init(
      productId: fields.requiredText(.productId),
      transactionId: fields.requiredText(.transactionId),
      purchaseDate: fields.requiredDate(.purchaseDate))
    quantity = Int(clamping: try fields.integer(.quantity) ?? 1)
    originalTransactionId = try fields.text(.originalTransactionId)
    originalPurchaseDate = try fields.date(.originalPurchaseDate)
    type = try fields.integer(.productType).flatMap { number in
      ReceiptField.productTypes.enumerated().first { $0.offset == number }?.element
    }
    expiresDate = try fields.date(.expiresDate)
    cancellationDate = try fields.date(.cancellationDate)
    cancellationReason = try fields.integer(.cancellationReason).map {
      RevocationReason(rawValue: Int(clamping: $0))
    }
    webOrderLineItemId = try fields.integer(.webOrderLineItemId).flatMap {
      $0 == 0 ? nil : String($0)
    }
    isTrialPeriod = try fields.integer(.isTrialPeriod).map { $0 != 0 }
    isInIntroOfferPeriod = try fields.integer(.isInIntroOfferPeriod).map { $0 != 0 }
    promotionalOfferId = try fields.text(.promotionalOfferId)
  }
}
