import Foundation
import ShopbellStore

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The domain of an ``SKError`` as an `NSError`.
public let SKErrorDomain: String = "SKErrorDomain"

/// Why a StoreKit 1 payment or request failed.
public struct SKError: CustomNSError, LocalizedError, Hashable {
  /// A kind of failure, with Apple's number for it.
  @nonexhaustive(warn) public enum Code: Int, Sendable {
    /// The store gave no cause. An interrupted purchase fails this way.
    case unknown
    /// The app may not make this request.
    case clientInvalid
    /// The customer backed out.
    case paymentCancelled
    /// The payment cannot be taken as it stands.
    case paymentInvalid
    /// The customer may not make payments.
    case paymentNotAllowed
    /// The product is not on sale in this storefront.
    case storeProductNotAvailable
    /// The customer withholds access to Apple Music.
    case cloudServicePermissionDenied
    /// Apple Music could not be reached.
    case cloudServiceNetworkConnectionFailed
    /// The customer took back access to Apple Music.
    case cloudServiceRevoked
    /// The customer must first accept Apple's privacy policy.
    case privacyAcknowledgementRequired
    /// The payment has `requestData`, which the app may not send.
    case unauthorizedRequestData
    /// The product has no offer with that id.
    case invalidOfferIdentifier
    /// The discount's signature is wrong, stale or used.
    case invalidSignature
    /// The discount is incomplete.
    case missingOfferParams
    /// The offer's price is no longer valid.
    case invalidOfferPrice
    /// An overlay was closed.
    case overlayCancelled
    /// An overlay was set up wrongly.
    case overlayInvalidConfiguration
    /// An overlay took too long to load.
    case overlayTimeout
    /// The customer does not qualify for the offer.
    case ineligibleForOffer
    /// The store does not offer this request here.
    case unsupportedPlatform
    /// An overlay was shown in a scene that is not in front.
    case overlayPresentedInBackgroundScene
    /// The customer must first set up a way to pay.
    case paymentMethodBindingConfigurationRequired

    /// Lets a code stand as the pattern of a `catch` or a `case`.
    public static func ~= (code: Code, error: any Error) -> Bool {
      (error as? SKError)?.code == code
    }
  }

  /// The error as Foundation's class.
  public let _nsError: NSError

  /// Wraps an error of ``SKErrorDomain``.
  public init(_nsError error: NSError) { _nsError = error }

  /// Makes an error.
  public init(_ code: Code, userInfo: [String: Any] = [:]) {
    _nsError = NSError(domain: SKErrorDomain, code: code.rawValue, userInfo: userInfo)
  }

  /// ``SKErrorDomain``.
  public static var errorDomain: String { SKErrorDomain }
  /// The kind of failure.
  public var code: Code { Code(rawValue: errorCode) ?? .unknown }
  /// The number of the code.
  public var errorCode: Int { _nsError.code }
  /// The details.
  public var userInfo: [String: Any] { _nsError.userInfo }
  /// The details.
  public var errorUserInfo: [String: Any] { userInfo }
  /// The cause, for people.
  public var errorDescription: String? { userInfo[NSLocalizedDescriptionKey] as? String }
}

extension SKError {
  /// The store gave no cause. An interrupted purchase fails this way.
  public static var unknown: Code { .unknown }
  /// The app may not make this request.
  public static var clientInvalid: Code { .clientInvalid }
  /// The customer backed out.
  public static var paymentCancelled: Code { .paymentCancelled }
  /// The payment cannot be taken as it stands.
  public static var paymentInvalid: Code { .paymentInvalid }
  /// The customer may not make payments.
  public static var paymentNotAllowed: Code { .paymentNotAllowed }
  /// The product is not on sale in this storefront.
  public static var storeProductNotAvailable: Code { .storeProductNotAvailable }
  /// The customer withholds access to Apple Music.
  public static var cloudServicePermissionDenied: Code { .cloudServicePermissionDenied }
  /// Apple Music could not be reached.
  public static var cloudServiceNetworkConnectionFailed: Code {
    .cloudServiceNetworkConnectionFailed
  }
  /// The customer took back access to Apple Music.
  public static var cloudServiceRevoked: Code { .cloudServiceRevoked }
  /// The customer must first accept Apple's privacy policy.
  public static var privacyAcknowledgementRequired: Code { .privacyAcknowledgementRequired }
  /// The payment has `requestData`, which the app may not send.
  public static var unauthorizedRequestData: Code { .unauthorizedRequestData }
  /// The product has no offer with that id.
  public static var invalidOfferIdentifier: Code { .invalidOfferIdentifier }
  /// The discount's signature is wrong, stale or used.
  public static var invalidSignature: Code { .invalidSignature }
  /// The discount is incomplete.
  public static var missingOfferParams: Code { .missingOfferParams }
  /// The offer's price is no longer valid.
  public static var invalidOfferPrice: Code { .invalidOfferPrice }
  /// An overlay was closed.
  public static var overlayCancelled: Code { .overlayCancelled }
  /// An overlay was set up wrongly.
  public static var overlayInvalidConfiguration: Code { .overlayInvalidConfiguration }
  /// An overlay took too long to load.
  public static var overlayTimeout: Code { .overlayTimeout }
  /// The customer does not qualify for the offer.
  public static var ineligibleForOffer: Code { .ineligibleForOffer }
  /// The store does not offer this request here.
  public static var unsupportedPlatform: Code { .unsupportedPlatform }
  /// An overlay was shown in a scene that is not in front.
  public static var overlayPresentedInBackgroundScene: Code { .overlayPresentedInBackgroundScene }
  /// The customer must first set up a way to pay.
  public static var paymentMethodBindingConfigurationRequired: Code {
    .paymentMethodBindingConfigurationRequired
  }
}

extension SKError {
  /// The error that StoreKit 1 reports where the store reports this one.
  init(_ error: any Error) {
    let refusal = PaymentError(wrapping: error)
    var details: [String: Any] = [NSLocalizedDescriptionKey: refusal.reason]
    if refusal.code == .network {
      details[NSUnderlyingErrorKey] = URLError(.notConnectedToInternet)
    }
    self.init(Code(refusal.code), userInfo: details)
  }
}

extension SKError.Code {
  package init(_ code: PaymentError.Code) {
    self =
      switch code {
      case .notEntitled: .clientInvalid
      case .cancelled: .paymentCancelled
      case .invalidQuantity, .invalidPayment: .paymentInvalid
      case .notAllowed: .paymentNotAllowed
      case .productUnavailable, .notInStorefront: .storeProductNotAvailable
      case .unauthorizedRequestData: .unauthorizedRequestData
      case .invalidOfferId: .invalidOfferIdentifier
      case .invalidOfferSignature: .invalidSignature
      case .missingOfferParameters: .missingOfferParams
      case .invalidOfferPrice: .invalidOfferPrice
      case .ineligibleForOffer: .ineligibleForOffer
      case .unsupported: .unsupportedPlatform
      case .paymentMethodRequired: .paymentMethodBindingConfigurationRequired
      default: .unknown
      }
  }
}

extension PaymentError.Code {
  /// Only StoreKit 1 can send request data, so only it has this code.
  package static let unauthorizedRequestData: Self = Self(rawValue: "unauthorized-request-data")
}
