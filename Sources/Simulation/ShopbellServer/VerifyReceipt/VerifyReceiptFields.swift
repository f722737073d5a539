import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

/// The JSON that `verifyReceipt` gives for a valid receipt.
struct VerifyReceiptFields {
  /// The sandbox says that every customer got the app on 1 August 2013.
  private static let sandboxDownloadDate: Date = Date(timeIntervalSince1970: 1_375_340_400)

  private let sent: AppReceipt
  private let requestDate: Date
  private var present: [String: JSONValue] = [:]
  /// The transactions that a family shares, or nil if the store does not know the customer.
  private var sharedIds: Set<String>?

  init(_ sent: AppReceipt, requestDate: Date) {
    (self.sent, self.requestDate) = (sent, requestDate)
  }

  var members: [String: JSONValue] {
    var members = present
    members["status"] = .integer(0)
    members["environment"] = .string(sent.environment.rawValue)
    members["receipt"] = .object(receipt)
    return members
  }

  mutating func add(_ latest: LatestPurchases, excludingOld: Bool) {
    let all = latest.transactions
    sharedIds = Set(all.filter { $0.inAppOwnershipType == .familyShared }.map(\.transactionId))
    let listed = excludingOld ? Self.withoutOldPeriods(all) : all
    if !listed.isEmpty {
      present["latest_receipt_info"] = .array(listed.map { TextFields($0).json })
    }
  }

  mutating func add(latestReceipt: Data, renewals: [LatestPurchases.Renewal]) {
    present["latest_receipt"] = .string(latestReceipt.base64EncodedString())
    present["pending_renewal_info"] = .array(renewals.map { TextFields($0).json })
  }

  private var receipt: [String: JSONValue] {
    var text = TextFields()
    text["receipt_type"] = sent.receiptType
    text["bundle_id"] = sent.bundleId
    text["application_version"] = sent.applicationVersion
    text["original_application_version"] = sent.originalApplicationVersion
    text.set("receipt_creation_date", sent.creationDate)
    text.set("request_date", requestDate)
    text.set("original_purchase_date", sent.originalPurchaseDate ?? Self.sandboxDownloadDate)
    text.set("expiration_date", sent.expirationDate)

    var members = text.members
    for name in ["adam_id", "app_item_id"] { members[name] = .integer(sent.appAppleId ?? 0) }
    for name in ["download_id", "version_external_identifier"] { members[name] = .integer(0) }
    members["in_app"] = .array(
      sent.purchases.map { purchase in
        let isShared = sharedIds?.contains(purchase.transactionId)
        return TextFields(purchase, ownership: isShared.map { $0 ? .familyShared : .purchased })
          .json
      })
    return members
  }

  /// Apple also keeps only the newest purchase of each non-renewing subscription.
  private static func withoutOldPeriods(_ all: [TransactionInfo]) -> [TransactionInfo] {
    func series(of info: TransactionInfo) -> [String] {
      switch info.type {
      case .autoRenewable: ["subscription", info.originalTransactionId]
      case .nonRenewing: ["product", info.productId]
      default: ["purchase", info.transactionId]
      }
    }
    var seen: Set<[String]> = []
    return all.reversed().filter { seen.insert(series(of: $0)).inserted }.reversed()
  }
}
