import Foundation
import ShopbellStore

extension AppReceipt {
  /// The customer whom a simulated store made the receipt for. Even one with no purchases must
  /// lead to them, so the name is its opaque value, padded with zeros to Apple's 16 bytes.
  package var holder: String? {
    get { opaqueValue.flatMap { String(validating: $0.prefix { $0 != 0 }, as: UTF8.self) } }
    set { opaqueValue = newValue.map { Data($0.utf8) + Data(count: max(0, 16 - $0.utf8.count)) } }
  }
}
