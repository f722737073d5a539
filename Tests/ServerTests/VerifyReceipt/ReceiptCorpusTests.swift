import Foundation
import ShopbellReceipts
import TestSupport
import Testing

/// Compares replies with ones that Apple's sandbox gave in 2020.
@Suite(.enabled(if: Corpus.url != nil)) struct ReceiptCorpusTests {
  private func apples(_ name: String) throws -> JSONValue {
    try JSONValue(Data(contentsOf: #require(Corpus.url).appending(path: "legacy/\(name).json")))
  }

  /// Each of Apple's replies holds a receipt, and also Apple's own reading of what is in it.
  @Test(arguments: [
    "bought_consumable", "bought_non_consumable", "subscription_first_time_purchase",
    "subscription_multiple_subscription_purchases", "subscription_renewed",
    "subscription_second_time_purchase",
  ])
  func applesReceiptReadsAsAppleReadIt(name: String) throws {
    let theirs = try apples(name)
    let ours = try ReceiptShop().verify(theirs.latestReceipt())
    let expected = try theirs.items("latest_receipt_info").map {
      $0.filter { $0.key != "subscription_group_identifier" }
    }
    #expect(try Set(ours.inApp()) == Set(expected))
    #expect(ours["latest_receipt_info"] == nil)
    for key in ["receipt_type", "adam_id", "download_id", "original_purchase_date_pst"] {
      #expect(ours["receipt"]?[key] == theirs["receipt"]?[key])
    }
  }

  @Test(arguments: [
    ("subscription_first_time_purchase", ""),
    ("bought_non_consumable", "buy alice unlock\ncancel alice news.monthly\nadvance 2 months"),
    ("exclude_old_transactions", "buy alice pass\ncancel alice news.monthly\nadvance 2 months"),
  ])
  func aLikeHistoryGivesTheSameKeysTypesAndSpellings(name: String, lines: String) throws {
    let ours = try ReceiptShop("buy alice news.monthly\n\(lines)").verify()
    #expect(try shape(of: ours) == shape(of: apples(name)))
  }

  /// Each path with its type. For a date that is its text, with 0 for every digit.
  private func shape(of json: JSONValue, at path: String = "") -> Set<String> {
    switch json {
    case .object(let members):
      // Apple added that key after these replies.
      Set(
        members.filter { $0.key != "in_app_ownership_type" }
          .flatMap { shape(of: $1, at: "\(path).\($0)") })
    case .array(let items): Set(items.flatMap { shape(of: $0, at: "\(path)[]") })
    case .string(let text) where path.contains("_date"):
      ["\(path): \(String(text.map { $0.isNumber ? "0" : $0 }))"]
    case .string: ["\(path): string"]
    case .integer: ["\(path): integer"]
    default: ["\(path): \(json)"]
    }
  }
}
