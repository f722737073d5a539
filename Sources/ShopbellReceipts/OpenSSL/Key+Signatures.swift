internal import COpenSSL
import Foundation
import ShopbellEvents

extension Key {
  /// Signs with SHA-256: ECDSA in DER, or RSA with PKCS #1 v1.5 padding.
  func sign(_ message: some ContiguousBytes) throws(SigningFailure) -> Data {
    let hash = try OpenSSL.require(Digest.sha256.hash(message), "hash")
    let context = try OpenSSL.require(
      spareContext.withLock { $0.take() } ?? context(EVP_PKEY_sign_init, .sha256), "sign")
    defer { EVP_PKEY_CTX_free(spareContext.withLock { exchange(&$0, with: context) }) }
    var count = Int(EVP_PKEY_get_size(pkey))
    var signature = [UInt8](repeating: 0, count: count)
    try OpenSSL.require(EVP_PKEY_sign(context, &signature, &count, hash, hash.count), "sign")
    return Data(signature[..<count])
  }

  func hasSigned(
    _ message: some ContiguousBytes, signature: some Sequence<UInt8>, digest: Digest = .sha256
  ) -> Bool {
    let context = context(EVP_PKEY_verify_init, digest)
    defer { EVP_PKEY_CTX_free(context) }
    let signature = Array(signature)
    if let context, let hash = digest.hash(message),
      EVP_PKEY_verify(context, signature, signature.count, hash, hash.count) == 1
    {
      return true
    }
    ERR_clear_error()
    return false
  }

  /// Whether this is the private half of `publicKey`, and works.
  func signs(for publicKey: Key) -> Bool {
    let probe = Data("probe".utf8)
    return (try? sign(probe)).map { publicKey.hasSigned(probe, signature: $0) } ?? false
  }

  private func context(_ start: (OpaquePointer?) -> Int32, _ digest: Digest) -> OpaquePointer? {
    let context = EVP_PKEY_CTX_new_from_pkey(nil, pkey, nil)
    // Only RSA names the digest inside its signature, and naming it costs a search.
    if start(context) == 1, !isRSA || EVP_PKEY_CTX_set_signature_md(context, digest.method) == 1 {
      return context
    }
    EVP_PKEY_CTX_free(context)
    return nil
  }
}

/// A JWS writes an ECDSA signature as two numbers of 32 bytes each, where OpenSSL uses DER.
extension Key {
  func signES256(_ message: some ContiguousBytes) throws(SigningFailure) -> Data {
    let parsed = OpenSSL.decode(try sign(message), free: ECDSA_SIG_free) {
      d2i_ECDSA_SIG(nil, $0, $1)
    }
    let pair = try OpenSSL.require(parsed, "sign")
    defer { ECDSA_SIG_free(pair) }
    var raw = Data()
    for number in [ECDSA_SIG_get0_r(pair), ECDSA_SIG_get0_s(pair)] {
      var bytes = [UInt8](repeating: 0, count: 32)
      try OpenSSL.require(BN_bn2binpad(number, &bytes, 32), "sign")
      raw += bytes
    }
    return raw
  }

  func hasSignedES256(_ message: some ContiguousBytes, signature: Data) -> Bool {
    guard signature.count == 64, let pair = ECDSA_SIG_new() else { return false }
    defer { ECDSA_SIG_free(pair) }
    let (r, s) = ([UInt8](signature.prefix(32)), [UInt8](signature.suffix(32)))
    return ECDSA_SIG_set0(pair, BN_bin2bn(r, 32, nil), BN_bin2bn(s, 32, nil)) == 1
      && hasSigned(message, signature: OpenSSL.encode { i2d_ECDSA_SIG(pair, $0) })
  }
}
