import Foundation
import ShopbellStore

/// The claims of an offer signature in the JWS format.
struct OfferClaims: Codable {
  static let audience: String = "promotional-offer"

  var iss: String
  /// Unix seconds. Apple's Swift library writes a fraction.
  var iat: Double
  var aud: String
  var bid: String
  var nonce: String
  var productId: String
  var offerIdentifier: String
  var transactionId: String?
}

/// What a signature in the legacy format covers.
struct LegacyOfferMessage {
  let parts: [String]

  /// A missing token keeps its slot.
  init(_ request: OfferRequest, keyId: String, nonce: UUID, timestamp: Int64) {
    parts = [
      request.bundleId, keyId, request.productId, request.offerId,
      request.applicationUsername ?? request.appAccountToken?.uuidString.lowercased() ?? "",
      nonce.uuidString.lowercased(),
      String(timestamp),
    ]
  }

  var bytes: Data { Data(parts.joined(separator: "\u{2063}").utf8) }
}
