internal import COpenSSL
import Foundation
import ShopbellEvents

/// A public key or a key pair. It never changes, so threads can share it.
package final class Key: @unchecked Sendable {
  let pkey: OpaquePointer
  let isRSA: Bool
  /// A signing context that no thread is using. Making one searches OpenSSL's tables by name.
  let spareContext: Locked<OpaquePointer?> = Locked(nil)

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
}
