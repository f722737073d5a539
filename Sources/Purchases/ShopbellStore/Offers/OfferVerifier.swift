import Foundation

/// Checks promotional-offer signatures on the store's side.
public protocol OfferVerifier: Sendable {
  /// Checks that the developer signed this very request.
  ///
  /// It keeps no state, so the store itself refuses a stamp that is old or has been used.
  func check(_ signature: OfferSignature, for request: OfferRequest) throws -> OfferStamp
}

/// The purchase that an offer signature permits.
public struct OfferRequest: Sendable, Hashable {
  /// The app.
  public var bundleId: String
  /// The subscription.
  public var productId: String
  /// The promotional offer.
  public var offerId: String
  /// The app's own id for the buyer. Only a legacy signature covers it.
  public var appAccountToken: UUID?
  /// StoreKit 1's name for the buyer, which may be any text. A legacy signature covers it in
  /// place of ``appAccountToken``.
  public var applicationUsername: String?

  /// Describes a purchase with an offer.
  public init(bundleId: String, productId: String, offerId: String, appAccountToken: UUID? = nil) {
    self.bundleId = bundleId
    self.productId = productId
    self.offerId = offerId
    self.appAccountToken = appAccountToken
  }
}

/// What makes a genuine offer signature unique.
public struct OfferStamp: Sendable, Hashable {
  /// The value that may be used only once.
  public var nonce: UUID
  /// When the signature was made.
  public var date: Date

  /// Makes a stamp, by default a fresh one.
  public init(nonce: UUID = UUID(), date: Date = Date()) {
    self.nonce = nonce
    self.date = date
  }
}
