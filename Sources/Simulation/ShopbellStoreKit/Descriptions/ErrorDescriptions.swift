import Foundation

extension StoreKitError: LocalizedError {
  /// The cause, in English.
  public var errorDescription: String? {
    switch self {
    case .unknown: "The request could not be completed."
    case .userCancelled: "The request was cancelled."
    case .networkError: "The store could not be reached."
    case .systemError(let error): "The store failed: \(error)"
    case .notAvailableInStorefront: "The product is not sold in this storefront."
    case .notEntitled: "The app may not make this request."
    case .unsupported: "The store does not offer this request."
    case .invalidPresentationContext: "The payment sheet could not be shown."
    }
  }
}

extension Product.PurchaseError: LocalizedError {
  /// The cause, in English.
  public var errorDescription: String? {
    switch self {
    case .invalidQuantity: "The product is not sold in that quantity."
    case .productUnavailable: "The product is not on sale."
    case .purchaseNotAllowed: "This account may not make payments."
    case .ineligibleForOffer: "This account does not qualify for the offer."
    case .invalidOfferIdentifier: "The product has no such offer."
    case .invalidOfferPrice: "The offer's price is no longer valid."
    case .invalidOfferSignature: "The offer's signature is not valid."
    case .missingOfferParameters: "The offer needs a signature."
    case .paymentMethodBindingConfigurationRequired: "A payment method must be set up first."
    }
  }
}

extension VerificationResult.VerificationError: LocalizedError {
  /// The cause, in English.
  public var errorDescription: String? {
    switch self {
    case .revokedCertificate: "The signing certificate is revoked."
    case .invalidCertificateChain: "The certificate chain is invalid."
    case .invalidDeviceVerification: "The value was signed for another device."
    case .invalidEncoding: "The value cannot be decoded."
    case .invalidSignature: "The signature does not match."
    case .missingRequiredProperties: "The value lacks a required field."
    }
  }
}

extension Transaction.RefundRequestError: LocalizedError {
  /// The cause, in English.
  public var errorDescription: String? {
    switch self {
    case .duplicateRequest: "A refund of this purchase was already asked for."
    case .failed: "The refund could not be asked for."
    case .ineligible: "This purchase cannot be refunded."
    }
  }
}
