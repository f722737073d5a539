import Foundation

/// A developer's permission for one purchase to use a promotional offer.
///
/// It is `Codable`, so a server can send it to the app as it is.
public struct OfferSignature: Sendable, Hashable, Codable {
  /// The parts of a signature in the format that StoreKit used before JWS.
  public struct Legacy: Sendable, Hashable, Codable {
    /// The id of the signing key.
    public var keyId: String
    /// Makes the signature good for one attempt.
    public var nonce: UUID
    /// When it was made, in Unix milliseconds.
    public var timestamp: Int64
    /// The ECDSA signature in DER.
    public var signature: Data

    /// Gathers the parts that a server sent.
    public init(keyId: String, nonce: UUID, timestamp: Int64, signature: Data) {
      self.keyId = keyId
      self.nonce = nonce
      self.timestamp = timestamp
      self.signature = signature
    }
  }

  /// The parts, if it is in the legacy format.
  public private(set) var legacy: Legacy?
  /// The compact JWS, if it is in that format.
  public private(set) var jws: String?

  /// Wraps a signature in the legacy format.
  public init(legacy: Legacy) { self.legacy = legacy }

  /// Wraps a signature in the JWS format.
  public init(jws: String) { self.jws = jws }
}
