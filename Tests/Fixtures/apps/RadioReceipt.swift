import Foundation
import Security
import StoreKit

/// Asks `verifyReceipt` when each product's access ends.
enum RadioReceipt {
  private typealias Item = [String: Any]

  /// Answers nil if the receipt could not be checked.
  static func fetchEnds(
    from host: String = "buy.itunes.apple.com",
    completion: @escaping @Sendable ([String: Date]?) -> Void
  ) {
    guard let file = Bundle.main.appStoreReceiptURL, let receipt = try? Data(contentsOf: file)
    else { return completion([:]) }
    var request = URLRequest(url: URL(string: "https://\(host)/verifyReceipt")!)
    request.httpMethod = "POST"
    request.httpBody = try? JSONEncoder().encode([
      "receipt-data": receipt.base64EncodedString(), "password": "0123456789abcdef",
    ])
    URLSession.shared.dataTask(with: request) { data, _, _ in
      let reply = data.flatMap { try? JSONSerialization.jsonObject(with: $0) as? Item } ?? [:]
      switch reply["status"] as? Int {
      case 0: completion(ends(in: reply))
      case 21007 where !Bug.isOn(.sandboxNotTried):
        fetchEnds(from: "sandbox.itunes.apple.com", completion: completion)
      default: completion(nil)
      }
    }.resume()
  }

  private static func ends(in reply: Item) -> [String: Date] {
    let sent = (reply["receipt"] as? Item)?["in_app"] as? [Item] ?? []
    let latest = reply["latest_receipt_info"] as? [Item]
    var ends: [String: Date] = [:]
    for item in Bug.isOn(.readsOnlyTheSentReceipt) ? sent : latest ?? sent {
      guard let id = item["product_id"] as? String,
        item["cancellation_date_ms"] == nil || Bug.isOn(.cancellationDateIgnored),
        item["is_upgraded"] as? String != "true" || Bug.isOn(.upgradedPeriodStillCounts)
      else { continue }
      let end = date(item["expires_date_ms"]) ?? .distantFuture
      ends[id] = Bug.isOn(.lastItemTakenAsNewest) ? end : max(end, ends[id] ?? end)
    }
    for renewal in reply["pending_renewal_info"] as? [Item] ?? [] {
      guard !Bug.isOn(.graceDateIgnored), renewal["is_in_billing_retry_period"] as? String == "1",
        let id = renewal["product_id"] as? String, let end = ends[id],
        let graceEnd = date(renewal["grace_period_expires_date_ms"])
      else { continue }
      ends[id] = max(end, graceEnd)
    }
    return ends
  }

  private static func date(_ milliseconds: Any?) -> Date? {
    (milliseconds as? String).flatMap(Double.init).map { Date(timeIntervalSince1970: $0 / 1000) }
  }
}

/// Keeps the last answer, for launches with no network.
enum RadioKeychain {
  private static var item: [String: Any] {
    [kSecClass as String: kSecClassGenericPassword, kSecAttrAccount as String: "ends"]
  }

  static func load() -> [String: Date] {
    var found: CFTypeRef?
    let query = item.merging([kSecReturnData as String: true]) { $1 }
    guard SecItemCopyMatching(query as CFDictionary, &found) == errSecSuccess,
      let data = found as? Data
    else { return [:] }
    return (try? JSONDecoder().decode([String: Date].self, from: data)) ?? [:]
  }

  static func save(_ ends: [String: Date]) {
    guard let data = try? JSONEncoder().encode(ends) else { return }
    let value: [String: Any] = [kSecValueData as String: data]
    if SecItemUpdate(item as CFDictionary, value as CFDictionary) == errSecItemNotFound {
      _ = SecItemAdd(item.merging(value) { $1 } as CFDictionary, nil)
    }
  }
}
