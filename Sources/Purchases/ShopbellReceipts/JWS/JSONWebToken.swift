import ShopbellStore

/// A token that a developer signs with a P-256 key: an offer signature, or an API bearer token.
package struct JSONWebToken: Sendable {
  /// Not yet authentic. Use its `kid` to choose a key.
  package let header: JWSHeader
  private let jws: CompactJWS

  /// Reads a token, and refuses every algorithm but ES256.
  package init(_ text: String) throws(VerificationFailure) {
    jws = try CompactJWS(text)
    header = try JWSHeader(of: jws)
  }

  package func checkSignature(with key: Key) throws(VerificationFailure) {
    try jws.checkSignature(with: key)
  }

  /// The claims, which mean nothing until `checkSignature(with:)` has passed.
  package func claims<Claims: Decodable>(_ type: Claims.Type) throws(VerificationFailure) -> Claims
  {
    try PayloadJSON.decode(type, from: jws.payload(), named: "the token")
  }

  package static func sign(
    _ claims: some Encodable, keyId: String, key: Key
  ) throws(SigningFailure) -> String {
    try JWSWriter(header: JWSHeader(keyId: keyId), key: key).sign(PayloadJSON.encode(claims))
  }
}
