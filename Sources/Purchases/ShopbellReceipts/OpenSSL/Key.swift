internal import COpenSSL
import Foundation
import ShopbellEvents

/// A public key or a key pair. It never changes, so threads can share it.
package final class Key: @unchecked Sendable {
  let pkey: OpaquePointer
  let isRSA: Bool
  /// A signing context that no thread is using. Making one searches OpenSSL's tables by name.
  private let spareContext: Locked<OpaquePointer?> = Locked(nil)

  init(owning pkey: OpaquePointer) {
    self.pkey = pkey
    isRSA = EVP_PKEY_is_a(pkey, "RSA") == 1
  }

  deinit {
    EVP_PKEY_CTX_free(spareContext.withLock { $0 })
    EVP_PKEY_free(pkey)
  }

  /// Reads a private or public P-256 key in PEM or DER, such as App Store Connect's `.p8` file.
  package static func p256(from file: Data) throws(SigningFailure) -> Key {
    guard let key = PEM.contents(of: file).lazy.compactMap(Key.init(der:)).first else {
      throw SigningFailure(
        .invalidKey, "the key is not an unencrypted private or public key in PEM or DER")
    }
    guard key.isP256 else { throw SigningFailure(.invalidKey, "the key is not on the P-256 curve") }
    return key
  }

  convenience init?(der: Data) {
    guard
      let pkey = OpenSSL.decode(der, free: EVP_PKEY_free, { d2i_AutoPrivateKey(nil, $0, $1) })
        ?? OpenSSL.decode(der, free: EVP_PKEY_free, { d2i_PUBKEY(nil, $0, $1) })
    else { return nil }
    self.init(owning: pkey)
  }

  package static func makeP256() throws(SigningFailure) -> Key {
    try generate("EC") { EVP_PKEY_CTX_set_group_name($0, "P-256") }
  }

  static func makeRSA() throws(SigningFailure) -> Key {
    try generate("RSA") { EVP_PKEY_CTX_set_rsa_keygen_bits($0, 2048) }
  }

  private static func generate(
    _ type: String, configure: (OpaquePointer) -> Int32
  ) throws(SigningFailure) -> Key {
    let work = "make an \(type) key"
    let context = try OpenSSL.require(EVP_PKEY_CTX_new_from_name(nil, type, nil), work)
    defer { EVP_PKEY_CTX_free(context) }
    try OpenSSL.require(EVP_PKEY_keygen_init(context), work)
    try OpenSSL.require(configure(context), work)
    var pkey: OpaquePointer?
    try OpenSSL.require(EVP_PKEY_generate(context, &pkey), work)
    return Key(owning: try OpenSSL.require(pkey, work))
  }

  var isP256: Bool {
    defer { ERR_clear_error() }
    var name = [CChar](repeating: 0, count: 64)
    return EVP_PKEY_get_group_name(pkey, &name, name.count, nil) == 1
      && OBJ_txt2nid(name) == NID_X9_62_prime256v1
  }

  /// The public half in DER.
  package var publicDER: Data { OpenSSL.encode { i2d_PUBKEY(pkey, $0) } }

  /// The private key as PKCS #8 in PEM, the form of a `.p8` file.
  package func privatePEM() throws(SigningFailure) -> String {
    let info = try OpenSSL.require(EVP_PKEY2PKCS8(pkey), "write a private key")
    defer { PKCS8_PRIV_KEY_INFO_free(info) }
    return PEM.encode(OpenSSL.encode { i2d_PKCS8_PRIV_KEY_INFO(info, $0) }, label: "PRIVATE KEY")
  }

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
