import Foundation
import ShopbellEvents
import ShopbellReceipts
import ShopbellStore
import TextKit

/// Judges the token that comes with each API call.
struct BearerCheck {
  private struct Claims: Decodable {
    let iss: String
    let aud: String
    let bid: String
    let exp: Double
    /// Apple's Python library sends none.
    let iat: Double?
  }

  private static let audience: String = "appstoreconnect-v1"
  /// 64 bytes in base64url.
  private static let signatureLength: Int = 86
  private static let longestLife: TimeInterval = 3600
  private static let clockSkew: TimeInterval = 60

  private let bundleId: String
  private let keys: [String: Key]
  private let lastRead: Locked<(content: String, claims: Claims)?> = Locked(nil)

  init(bundleId: String, keys: [String: Data]) throws {
    self.bundleId = bundleId
    self.keys = try keys.mapValues { try Key.p256(from: $0) }
  }

  /// Clients mint tokens by the wall clock, so `now` is real time and not the store's.
  func check(_ text: String?, now: Date = Date()) throws(APIError) {
    guard let text else { throw Self.refusal("is missing; send Authorization: Bearer JWT") }
    guard text.utf8.dropLast(Self.signatureLength).last == UInt8(ascii: ".") else {
      throw Self.refusal("is not a JWT that ends in an ES256 signature, r and s of 32 bytes each")
    }
    let claims: Claims
    do {
      claims = try self.claims(in: text)
    } catch {
      throw Self.refusal("is not valid: \(error.reason)")
    }
    guard claims.aud == Self.audience else {
      throw Self.refusal("has the aud \(claims.aud.quoted), not \(Self.audience)")
    }
    guard claims.bid == bundleId else {
      throw Self.refusal("has the bid \(claims.bid.quoted), and this store is for \(bundleId)")
    }
    let now = now.timeIntervalSince1970
    guard claims.exp > now else { throw Self.refusal("has expired, by real time") }
    let start = min(claims.iat ?? .infinity, now + Self.clockSkew)
    guard claims.exp - start <= Self.longestLife else {
      throw Self.refusal("lasts more than 60 minutes; iat and exp are in seconds of real time")
    }
  }

  /// Reading a token's JSON costs as much as signing a reply. A busy client signs a new token for
  /// each call, but what it signs changes only once a second, so the last reading is kept.
  private func claims(in text: String) throws(VerificationFailure) -> Claims {
    guard keys.isEmpty else { return try authenticClaims(of: JSONWebToken(text)) }
    let content = String(Substring(text.utf8.dropLast(Self.signatureLength)))
    if let last = lastRead.withLock({ $0 }), last.content == content { return last.claims }
    let claims = try authenticClaims(of: JSONWebToken(text))
    lastRead.withLock { $0 = (content, claims) }
    return claims
  }

  private func authenticClaims(of token: JSONWebToken) throws(VerificationFailure) -> Claims {
    guard let keyId = token.header.kid else {
      throw VerificationFailure(.malformed, "its header has no kid")
    }
    if !keys.isEmpty {
      guard let key = keys[keyId] else {
        throw VerificationFailure(.unknownKey, "the store has no key with the id \(keyId.quoted)")
      }
      try token.checkSignature(with: key)
    }
    return try token.claims(Claims.self)
  }

  /// Apple documents no code for this, so the code only repeats the status.
  private static func refusal(_ problem: String) -> APIError {
    APIError(4_010_000, "The bearer token \(problem).")
  }
}
