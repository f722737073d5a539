import Foundation
import ShopbellStore

/// Your server's permission for one payment to use a promotional offer.
open class SKPaymentDiscount: NSObject, @unchecked Sendable {
  private let parts: (id: String, keyId: String, nonce: UUID, signature: String, time: NSNumber)

  /// Gathers the parts that your server sent.
  public init(
    identifier: String, keyIdentifier: String, nonce: UUID, signature: String, timestamp: NSNumber
  ) {
    parts = (identifier, keyIdentifier, nonce, signature, timestamp)
  }

  /// Makes an empty discount, for a subclass to fill.
  public override init() { parts = ("", "", UUID(), "", 0) }

  /// The offer's id.
  open var identifier: String { parts.id }
  /// The id of the signing key.
  open var keyIdentifier: String { parts.keyId }
  /// Makes the signature good for one attempt.
  open var nonce: UUID { parts.nonce }
  /// The signature, in base64.
  open var signature: String { parts.signature }
  /// When it was made, in Unix milliseconds.
  open var timestamp: NSNumber { parts.time }

  /// Nil if a part is missing.
  var offerSignature: OfferSignature? {
    guard !keyIdentifier.isEmpty, !signature.isEmpty else { return nil }
    // Text that is not base64 is a wrong signature, which is for the store to refuse.
    let bytes = Data(base64Encoded: signature) ?? Data(signature.utf8)
    return OfferSignature(
      legacy: OfferSignature.Legacy(
        keyId: keyIdentifier, nonce: nonce, timestamp: timestamp.int64Value, signature: bytes))
  }
}
