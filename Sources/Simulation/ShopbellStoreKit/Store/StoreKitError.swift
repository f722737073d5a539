import Foundation
import ShopbellStore

/// Why a call to the store failed.
@nonexhaustive(warn) public enum StoreKitError: Error {
  /// The store gave no cause. An interrupted purchase fails this way.
  case unknown
  /// The customer backed out.
  case userCancelled
  /// The store could not be reached.
  case networkError(URLError)
  /// The store or the device failed.
  case systemError(any Error)
  /// The storefront changed, or does not sell the product.
  case notAvailableInStorefront
  /// The app may not make this request.
  case notEntitled
  /// The store does not offer this request.
  case unsupported
  /// There is nowhere to show the payment sheet. It is thrown only as a simulated error.
  case invalidPresentationContext
}

extension Product {
  /// Why the store would not sell.
  @nonexhaustive(warn) public enum PurchaseError: Error, Hashable {
    /// The quantity is outside 1 to 10, or the product is sold singly.
    case invalidQuantity
    /// The product is not on sale.
    case productUnavailable
    /// The customer may not make payments.
    case purchaseNotAllowed
    /// The customer does not qualify for the offer.
    case ineligibleForOffer
    /// The product has no offer with that id.
    case invalidOfferIdentifier
    /// The offer's price is no longer valid.
    case invalidOfferPrice
    /// The offer's signature is wrong, stale or used.
    case invalidOfferSignature
    /// The offer needs a signature and has none.
    case missingOfferParameters
    /// The customer must first set up a way to pay. It is thrown only as a simulated error.
    case paymentMethodBindingConfigurationRequired
  }
}

/// The error that StoreKit throws where the simulator throws this one.
package func storeKitError(for error: any Error) -> any Error {
  switch (error as? PaymentError)?.code {
  case .unknown?: StoreKitError.unknown
  case .cancelled?: StoreKitError.userCancelled
  case .network?: StoreKitError.networkError(URLError(.notConnectedToInternet))
  case .notInStorefront?: StoreKitError.notAvailableInStorefront
  case .notEntitled?: StoreKitError.notEntitled
  case .unsupported?: StoreKitError.unsupported
  case .invalidPresentation?: StoreKitError.invalidPresentationContext
  case .invalidQuantity?: Product.PurchaseError.invalidQuantity
  case .productUnavailable?: Product.PurchaseError.productUnavailable
  case .notAllowed?: Product.PurchaseError.purchaseNotAllowed
  case .ineligibleForOffer?: Product.PurchaseError.ineligibleForOffer
  case .invalidOfferId?: Product.PurchaseError.invalidOfferIdentifier
  case .invalidOfferPrice?: Product.PurchaseError.invalidOfferPrice
  case .invalidOfferSignature?: Product.PurchaseError.invalidOfferSignature
  case .missingOfferParameters?: Product.PurchaseError.missingOfferParameters
  case .paymentMethodRequired?: Product.PurchaseError.paymentMethodBindingConfigurationRequired
  case .duplicateRequest?: Transaction.RefundRequestError.duplicateRequest
  case .refundFailed?: Transaction.RefundRequestError.failed
  case .refundIneligible?: Transaction.RefundRequestError.ineligible
  default: StoreKitError.systemError(error)
  }
}
