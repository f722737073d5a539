import Foundation
import ShopbellStore

typealias CustomerKey = Int

/// One account at the store.
struct CustomerRecord: Codable {
  struct Device: Codable {
    let name: String
    var isRunning: Bool = true
    var promotedPayments: [Payment] = []
  }

  /// A purchase that waits for a parent's answer, or for the customer to mend their account.
  struct Pending: Codable {
    let order: Order
    /// When an Ask to Buy request lapses. An interrupted purchase waits for ever.
    let deadline: Date?
  }

  let name: String
  var devices: [Device] = []
  /// Until a real app is attached, a stand-in finishes this customer's transactions.
  var hasOwnApp: Bool = false
  var storefront: String?
  var locale: String?
  var storefrontAtNextPurchase: String?
  var cancelsNextPurchase: Bool = false
  /// The switches on which this customer differs from the store.
  var switches: [Switch: Bool] = [:]
  /// The customers who share this one's purchases.
  var family: [CustomerKey] = []

  var transactions: [TransactionKey] = []
  /// The non-consumable and non-renewing ones among them.
  var lasting: [TransactionKey] = []
  var unfinished: [TransactionKey] = []
  var subscriptions: [SubscriptionKey] = []
  var pending: [Pending] = []

  var redeemedCodes: [String] = []
  var usedNonces: [UUID] = []
  var extensionDates: [Date] = []
  /// The `signedDate` of the latest change, in Unix milliseconds.
  var lastChange: Int64 = .min

  var isAppRunning: Bool { devices.isEmpty || devices.contains(where: \.isRunning) }
  var dueDate: Date? { pending.compactMap(\.deadline).min() }
}

/// A test condition that can hold for the whole store or for one customer.
enum Switch: String, Codable, CodingKeyRepresentable {
  case askToBuy, interruptsPurchases, failsBilling, blocksPayments
}
