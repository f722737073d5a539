import Foundation

/// Why the store could not do what an app asked.
public struct PaymentError: Error, Hashable, Codable, CustomStringConvertible, LocalizedError {
  /// The kind of failure, for programs.
  public var code: Code
  /// The cause, for people.
  public var reason: String

  /// Makes an error.
  public init(_ code: Code, _ reason: String) {
    self.code = code
    self.reason = reason
  }

  /// Keeps a payment error as it is, and describes any other under ``Code/unknown``.
  public init(wrapping error: any Error) {
    self = error as? PaymentError ?? PaymentError(.unknown, String(describing: error))
  }

  /// The reason.
  public var description: String { reason }
  /// The reason.
  public var errorDescription: String? { reason }

  /// A kind of failure. Between them, the codes cover the errors of both StoreKit APIs.
  public struct Code: RawRepresentable, Hashable, Codable, Sendable {
    /// The code's name in scenarios and JSON.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The store gave no cause. An interrupted purchase fails this way.
    public static let unknown: Code = Code(rawValue: "unknown")
    /// The customer closed the payment sheet.
    public static let cancelled: Code = Code(rawValue: "cancelled")
    /// The store could not be reached.
    public static let network: Code = Code(rawValue: "network")
    /// The store or the device failed.
    public static let system: Code = Code(rawValue: "system")
    /// The app may not make this request.
    public static let notEntitled: Code = Code(rawValue: "not-entitled")
    /// The store does not offer this request.
    public static let unsupported: Code = Code(rawValue: "unsupported")
    /// There is nowhere to show the store's sheet.
    public static let invalidPresentation: Code = Code(rawValue: "invalid-presentation")
    /// The storefront changed, or does not sell the product.
    public static let notInStorefront: Code = Code(rawValue: "not-in-storefront")
    /// The product is unknown, has no price or is withdrawn from sale.
    public static let productUnavailable: Code = Code(rawValue: "product-unavailable")
    /// The quantity is outside 1 to 10, or the product is sold singly.
    public static let invalidQuantity: Code = Code(rawValue: "invalid-quantity")
    /// The payment cannot be taken as it stands.
    public static let invalidPayment: Code = Code(rawValue: "invalid-payment")
    /// The customer may not make payments.
    public static let notAllowed: Code = Code(rawValue: "not-allowed")
    /// The customer must set up a payment method first.
    public static let paymentMethodRequired: Code = Code(rawValue: "payment-method-required")
    /// The customer does not qualify for the offer.
    public static let ineligibleForOffer: Code = Code(rawValue: "ineligible-for-offer")
    /// The product has no offer with that id.
    public static let invalidOfferId: Code = Code(rawValue: "invalid-offer-id")
    /// The offer's price is no longer valid.
    public static let invalidOfferPrice: Code = Code(rawValue: "invalid-offer-price")
    /// The offer's signature is wrong, stale or used.
    public static let invalidOfferSignature: Code = Code(rawValue: "invalid-offer-signature")
    /// The offer needs a signature and has none.
    public static let missingOfferParameters: Code = Code(rawValue: "missing-offer-parameters")
    /// A refund was already asked for.
    public static let duplicateRequest: Code = Code(rawValue: "duplicate-request")
    /// A refund request could not be made.
    public static let refundFailed: Code = Code(rawValue: "refund-failed")
    package static let refundIneligible: Code = Code(rawValue: "refund-ineligible")
    /// Verification: the signing certificate is revoked.
    public static let revokedCertificate: Code = Code(rawValue: "revoked-certificate")
    /// Verification: the certificate chain is invalid.
    public static let invalidChain: Code = Code(rawValue: "invalid-chain")
    /// Verification: the data was signed for another device.
    public static let invalidDevice: Code = Code(rawValue: "invalid-device")
    /// Verification: the data cannot be decoded.
    public static let invalidEncoding: Code = Code(rawValue: "invalid-encoding")
    /// Verification: the signature does not match.
    public static let invalidSignature: Code = Code(rawValue: "invalid-signature")
    /// Verification: the data lacks a required field.
    public static let missingProperties: Code = Code(rawValue: "missing-properties")

    package static let known: [Code] = [
      .unknown, .cancelled, .network, .system, .notEntitled, .unsupported, .invalidPresentation,
      .notInStorefront, .productUnavailable, .invalidQuantity, .invalidPayment, .notAllowed,
      .paymentMethodRequired, .ineligibleForOffer, .invalidOfferId, .invalidOfferPrice,
      .invalidOfferSignature, .missingOfferParameters, .duplicateRequest, .refundFailed,
      .revokedCertificate, .invalidChain, .invalidDevice, .invalidEncoding, .invalidSignature,
      .missingProperties,
    ]
  }
}
