import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

/// A JSON object whose members are all strings, as each item in a `verifyReceipt` reply is.
struct TextFields {
  private static let pacificName: String = "America/Los_Angeles"
  private static let pacific: TimeZone = TimeZone(identifier: pacificName)!

  private(set) var members: [String: JSONValue] = [:]

  var json: JSONValue { .object(members) }

  /// A member that is set to nil is left out.
  subscript(name: String) -> String? {
    get { members[name]?.string }
    set { members[name] = newValue.map(JSONValue.string) }
  }

  /// Writes a date in Apple's three spellings, cut to whole seconds as it is in a receipt.
  mutating func set(_ name: String, _ date: Date?) {
    guard let seconds = date?.timeIntervalSince1970.rounded(.down) else { return }
    let date = Date(timeIntervalSince1970: seconds)
    func text(in zone: TimeZone) -> String {
      Date.ISO8601FormatStyle(dateTimeSeparator: .space, timeZone: zone)
        .year().month().day().time(includingFractionalSeconds: false).format(date)
    }
    self[name] = "\(text(in: .gmt)) Etc/GMT"
    self["\(name)_ms"] = String(date.wireMilliseconds)
    self["\(name)_pst"] = "\(text(in: Self.pacific)) \(Self.pacificName)"
  }
}

extension TextFields {
  /// An item of `in_app`.
  init(_ purchase: AppReceipt.Purchase, ownership: OwnershipType?) {
    self["quantity"] = String(purchase.quantity)
    self["product_id"] = purchase.productId
    self["transaction_id"] = purchase.transactionId
    self["original_transaction_id"] = purchase.originalTransactionId
    self["web_order_line_item_id"] = purchase.webOrderLineItemId
    self["promotional_offer_id"] = purchase.promotionalOfferId
    self["is_trial_period"] = String(purchase.isTrialPeriod ?? false)
    self["is_in_intro_offer_period"] = purchase.isInIntroOfferPeriod.map { String($0) }
    self["in_app_ownership_type"] = ownership?.rawValue
    set("purchase_date", purchase.purchaseDate)
    set("original_purchase_date", purchase.originalPurchaseDate)
    set("expires_date", purchase.expiresDate)
    // Apple never shows the refund of a consumable here.
    guard purchase.type != .consumable else { return }
    set("cancellation_date", purchase.cancellationDate)
    self["cancellation_reason"] = purchase.cancellationReason.map { String($0.rawValue) }
  }

  /// An item of `latest_receipt_info`.
  init(_ info: TransactionInfo) {
    self.init(AppReceipt.Purchase(info), ownership: info.inAppOwnershipType)
    self["subscription_group_identifier"] = info.subscriptionGroupIdentifier
    self["app_account_token"] = info.appAccountToken?.uuidString.lowercased()
    if info.offerType == .code { self["offer_code_ref_name"] = info.offerIdentifier }
    if info.isUpgraded { self["is_upgraded"] = "true" }
  }

  /// An item of `pending_renewal_info`.
  init(_ renewal: LatestPurchases.Renewal) {
    let info = renewal.info
    self["product_id"] = info.productId
    self["auto_renew_product_id"] = info.autoRenewProductId
    self["original_transaction_id"] = info.originalTransactionId
    self["auto_renew_status"] = String(info.autoRenewStatus.rawValue)
    self["expiration_intent"] = info.expirationIntent.map { String($0.rawValue) }
    self["is_in_billing_retry_period"] = info.isInBillingRetryPeriod.map { $0 ? "1" : "0" }
    self["price_increase_status"] = info.priceIncreaseStatus.map { String($0.rawValue) }
    if renewal.wasAskedForConsent { self["price_consent_status"] = self["price_increase_status"] }
    if info.offerType == .code { self["offer_code_ref_name"] = info.offerIdentifier }
    if info.offerType == .promotional { self["promotional_offer_id"] = info.offerIdentifier }
    set("grace_period_expires_date", renewal.graceEnd)
  }
}
