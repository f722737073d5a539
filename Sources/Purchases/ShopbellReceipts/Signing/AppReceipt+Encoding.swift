import Foundation
import ShopbellStore

extension AppReceipt {
  /// The attributes as Apple lays them out.
  func encodedPayload(deviceId: Data?) -> [UInt8] {
    let salt = opaqueValue ?? Data((0..<16).map { _ in UInt8.random(in: 0...255) })
    // Readers expect a hash in every receipt. With no device, it is one that no device matches.
    let hash =
      (deviceId == nil ? deviceHash : nil)
      ?? DeviceBinding.receiptHash(
        deviceId: deviceId ?? salt, opaqueValue: salt, bundleId: bundleId)
    let app: [(ReceiptField, [UInt8]?)] = [
      (.environment, DER.text(receiptType)),
      (.appAppleId, DER.integer(appAppleId ?? 0)),
      (.bundleId, DER.text(bundleId)),
      (.applicationVersion, DER.text(applicationVersion ?? "1")),
      (.opaqueValue, Array(salt)),
      (.deviceHash, hash.map(Array.init)),
      (.creationDate, DER.date(creationDate)),
      (.firstDownloadDate, originalPurchaseDate.map(DER.date)),
      (.originalApplicationVersion, DER.text(originalApplicationVersion ?? "1.0")),
      (.expirationDate, expirationDate.map(DER.date)),
    ]
    return DER.attributes(app + purchases.map { (.purchase, $0.encodedPayload) })
  }
}

extension AppReceipt.Purchase {
  fileprivate var encodedPayload: [UInt8] {
    let typeNumber = type.flatMap(ReceiptField.productTypes.firstIndex(of:))
    return DER.attributes([
      (.quantity, DER.integer(Int64(quantity))),
      (.productId, DER.text(productId)),
      (.transactionId, DER.text(transactionId)),
      (.purchaseDate, DER.date(purchaseDate)),
      (.originalTransactionId, originalTransactionId.map(DER.text)),
      (.originalPurchaseDate, originalPurchaseDate.map(DER.date)),
      (.productType, typeNumber.map { DER.integer(Int64($0)) }),
      (.expiresDate, DER.date(expiresDate)),
      (.webOrderLineItemId, DER.integer(webOrderLineItemId.flatMap { Int64($0) } ?? 0)),
      (.cancellationDate, DER.date(cancellationDate)),
      (.isTrialPeriod, isTrialPeriod.map { DER.integer($0 ? 1 : 0) }),
      (.isInIntroOfferPeriod, isInIntroOfferPeriod.map { DER.integer($0 ? 1 : 0) }),
      (.cancellationReason, cancellationReason.map { DER.integer(Int64($0.rawValue)) }),
      (.promotionalOfferId, promotionalOfferId.map(DER.text)),
    ])
  }
}

extension DER {
  fileprivate static func date(_ date: Date?) -> [UInt8] {
    value(.ia5String, (date?.utcText ?? "").utf8)
  }

  static func attributes(_ attributes: [(ReceiptField, [UInt8]?)]) -> [UInt8] {
    set(
      attributes.compactMap { field, bytes in
        bytes.map { value(.sequence, integer(field.rawValue) + integer(1) + value(.octets, $0)) }
      })
  }
}
