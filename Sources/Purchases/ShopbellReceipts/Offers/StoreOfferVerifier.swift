import Foundation
import ShopbellStore

/// Checks promotional-offer signatures of both formats, as the App Store does.
///
/// ```swift
/// let verifier = try StoreOfferVerifier(keys: ["2X9R4HXF34": publicKey])
/// let stamp = try verifier.check(OfferSignature(jws: textFromServer), for: request)
/// ```
///
/// It keeps no state, so single use and age are for its caller to judge from the stamp. It does not
/// compare the issuer id or the `transactionId`.
public struct StoreOfferVerifier: OfferVerifier {
  private let keys: [String: Key]

  /// Makes a verifier from P-256 keys by their ids. Each is public or private, in PEM or DER.
  public init(keys: [String: Data]) throws {
    self.keys = try keys.reduce(into: [:]) { parsed, entry in
      do {
        parsed[entry.key] = try Key.p256(from: entry.value)
      } catch {
        throw SigningFailure(.invalidKey, "\(entry.key): \(error)")
      }
    }
  }

  init(parsed keys: [String: Key]) { self.keys = keys }

  /// Checks that one of the keys signed this very request.
  ///
  /// - Throws: A `VerificationFailure`, whose code is
  ///   - `unknownKey` if no key has the signature's key id;
  ///   - `invalidSignature` if another key signed it, or a legacy signature covers other values;
  ///   - `wrongBundleId`, `wrongOffer` or `wrongKind` for another app, offer or audience;
  ///   - `malformed` or `unsupportedAlgorithm` if it is not an ES256 JWS with an offer's claims.
  public func check(_ signature: OfferSignature, for request: OfferRequest) throws -> OfferStamp {
    if let legacy = signature.legacy { return try check(legacy, for: request) }
    return try check(JSONWebToken(signature.jws ?? ""), for: request)
  }

  private func check(_ parts: OfferSignature.Legacy, for request: OfferRequest) throws -> OfferStamp
  {
    let message = LegacyOfferMessage(
      request, keyId: parts.keyId, nonce: parts.nonce, timestamp: parts.timestamp)
    guard try key(parts.keyId).hasSigned(message.bytes, signature: parts.signature) else {
      throw VerificationFailure(
        .invalidSignature,
        "the offer signature does not match; it must be DER, and cover "
          + message.parts.map(VerificationFailure.quote).joined(separator: ", ")
          + " joined by U+2063")
    }
    let date = Date(wireMilliseconds: Double(parts.timestamp))
    return OfferStamp(nonce: parts.nonce, date: date)
  }

  private func check(_ token: JSONWebToken, for request: OfferRequest) throws -> OfferStamp {
    try token.checkSignature(with: key(token.header.kid ?? ""))
    let claims = try token.claims(OfferClaims.self)
    try require("aud", claims.aud, is: OfferClaims.audience, else: .wrongKind)
    try require("bid", claims.bid, is: request.bundleId, else: .wrongBundleId)
    try require("productId", claims.productId, is: request.productId, else: .wrongOffer)
    try require("offerIdentifier", claims.offerIdentifier, is: request.offerId, else: .wrongOffer)
    guard let nonce = UUID(uuidString: claims.nonce) else {
      throw VerificationFailure(.malformed, "the offer signature's nonce is not a UUID")
    }
    return OfferStamp(nonce: nonce, date: Date(timeIntervalSince1970: claims.iat))
  }

  private func require(
    _ claim: String, _ value: String, is expected: String, else code: VerificationFailure.Code
  ) throws {
    guard value != expected else { return }
    throw VerificationFailure(
      code,
      "the offer signature's \(claim) is \(VerificationFailure.quote(value)), "
        + "not \(VerificationFailure.quote(expected))")
  }

  private func key(_ id: String) throws -> Key {
    guard let key = keys[id] else {
      throw VerificationFailure(
        .unknownKey, "the store has no key with the id \(VerificationFailure.quote(id))")
    }
    return key
  }
}
