import Foundation
import ShopbellStore

/// Signs promotional offers, as a developer's server does.
///
/// ```swift
/// let signer = try OfferSigner(keyId: "2X9R4HXF34", issuerId: issuerId, privateKey: p8File)
/// let signature = try signer.sign(
///   OfferRequest(bundleId: "com.example.app", productId: "pro", offerId: "half"))
/// ```
///
/// To sign with the key in a `.storekit` file, pass the `id` and `privateKey` of its catalog's
/// `offerKey`.
public struct OfferSigner: Sendable {
  /// The id by which the store finds the key.
  public let keyId: String
  private let issuerId: String
  private let key: Key

  /// Makes a signer.
  ///
  /// - Parameters:
  ///   - keyId: The key's id in App Store Connect.
  ///   - issuerId: The team's issuer id, which Apple needs in the JWS format. A simulator does not.
  ///   - privateKey: The contents of the `.p8` file, or any P-256 private key in PEM or DER.
  public init(keyId: String, issuerId: String = "", privateKey: Data) throws {
    let key = try Key.p256(from: privateKey)
    guard key.signs(for: key) else {
      throw SigningFailure(.invalidKey, "the key cannot sign: it is a public key, or it is damaged")
    }
    (self.keyId, self.issuerId, self.key) = (keyId, issuerId, key)
  }

  /// Makes a signer with a fresh key, for tests.
  public init(keyId: String) throws {
    (self.keyId, issuerId, key) = (keyId, UUID().uuidString.lowercased(), try Key.makeP256())
  }

  /// The public key in DER, to give to a ``StoreOfferVerifier``.
  public var publicKey: Data { key.publicDER }

  /// A verifier that knows this one key, to give to a simulator.
  public var verifier: StoreOfferVerifier { StoreOfferVerifier(parsed: [keyId: key]) }

  /// Signs an offer as an ES256 JWS for the audience `promotional-offer`. It covers the bundle id,
  /// product, offer, nonce, time and issuer id, and `transactionId` if it is given.
  ///
  /// - Parameters:
  ///   - request: The purchase to permit.
  ///   - transactionId: Any transaction of the customer's, which Apple recommends giving.
  ///   - stamp: The nonce and the date. With a simulator, give the simulator's time.
  public func sign(
    _ request: OfferRequest, transactionId: String? = nil, stamp: OfferStamp = OfferStamp()
  ) throws -> OfferSignature {
    let claims = OfferClaims(
      iss: issuerId, iat: Double(stamp.date.wireMilliseconds / 1000), aud: OfferClaims.audience,
      bid: request.bundleId, nonce: stamp.nonce.uuidString.lowercased(),
      productId: request.productId, offerIdentifier: request.offerId, transactionId: transactionId)
    return OfferSignature(jws: try JSONWebToken.sign(claims, keyId: keyId, key: key))
  }

  /// Signs an offer in the legacy format, which is ECDSA in DER.
  ///
  /// It covers the bundle id, key id, product, offer, account token or username, nonce and time,
  /// joined by U+2063, with UUIDs in lower case.
  public func signLegacy(
    _ request: OfferRequest, stamp: OfferStamp = OfferStamp()
  ) throws -> OfferSignature {
    let (nonce, timestamp) = (stamp.nonce, stamp.date.wireMilliseconds)
    let message = LegacyOfferMessage(request, keyId: keyId, nonce: nonce, timestamp: timestamp)
    return OfferSignature(
      legacy: OfferSignature.Legacy(
        keyId: keyId, nonce: nonce, timestamp: timestamp, signature: try key.sign(message.bytes)))
  }
}
