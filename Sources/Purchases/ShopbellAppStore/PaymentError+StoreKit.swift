import Foundation
import ShopbellStore

#if os(Linux)
  internal import ShopbellStoreKit
#else
  internal import StoreKit
#endif

/// Runs calls to StoreKit, and throws their errors as the queue's own.
func withPaymentErrors<Value>(_ calls: () async throws -> Value) async throws(PaymentError) -> Value
{
  do {
    return try await calls()
  } catch let error as PaymentError {
    throw error
  } catch {
    throw PaymentError(PaymentError.Code(error), error.localizedDescription)
  }
}

extension PaymentError.Code {
  /// Cases that only the newest SDKs have are left to `unknown`, so that older ones compile this.
  fileprivate init(_ error: any Error) {
    self =
      switch error {
      case StoreKitError.userCancelled: .cancelled
      case StoreKitError.networkError: .network
      case StoreKitError.systemError: .system
      case StoreKitError.notAvailableInStorefront: .notInStorefront
      case StoreKitError.notEntitled: .notEntitled
      case StoreKitError.unsupported: .unsupported
      case Product.PurchaseError.invalidQuantity: .invalidQuantity
      case Product.PurchaseError.productUnavailable: .productUnavailable
      case Product.PurchaseError.purchaseNotAllowed: .notAllowed
      case Product.PurchaseError.ineligibleForOffer: .ineligibleForOffer
      case Product.PurchaseError.invalidOfferIdentifier: .invalidOfferId
      case Product.PurchaseError.invalidOfferPrice: .invalidOfferPrice
      case Product.PurchaseError.invalidOfferSignature: .invalidOfferSignature
      case Product.PurchaseError.missingOfferParameters: .missingOfferParameters
      default: .unknown
      }
  }
}
