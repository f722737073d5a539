import COpenSSL
import Foundation

/// One P-256 operation on a digest, with everything else done beforehand, as in `openssl speed`.
final class BareP256 {
  private let digest: [UInt8] = Array(1...32)
  private let signing: OpaquePointer?
  private let verifying: OpaquePointer?
  private var signature: [UInt8] = Array(repeating: 0, count: 72)
  private var length: Int = 0

  init() {
    let maker = EVP_PKEY_CTX_new_from_name(nil, "EC", nil)
    var key: OpaquePointer?
    EVP_PKEY_keygen_init(maker)
    EVP_PKEY_CTX_set_group_name(maker, "P-256")
    EVP_PKEY_generate(maker, &key)
    (signing, verifying) = (EVP_PKEY_CTX_new(key, nil), EVP_PKEY_CTX_new(key, nil))
    EVP_PKEY_sign_init(signing)
    EVP_PKEY_verify_init(verifying)
    sign()
  }

  func sign() {
    length = signature.count
    precondition(EVP_PKEY_sign(signing, &signature, &length, digest, digest.count) == 1)
  }

  func verify() {
    precondition(EVP_PKEY_verify(verifying, signature, length, digest, digest.count) == 1)
  }
}

/// `d2i_PKCS7` and `PKCS7_verify` with the root already loaded. It does not read the payload.
final class PlainReceiptCheck {
  private let store: OpaquePointer? = X509_STORE_new()
  private let receipt: [UInt8]

  init(receipt: Data, root: Data, date: Date) {
    self.receipt = Array(receipt)
    X509_STORE_add_cert(store, Self.decode(Array(root)) { d2i_X509(nil, $0, $1) })
    X509_STORE_set_purpose(store, X509_PURPOSE_ANY)
    X509_VERIFY_PARAM_set_time(X509_STORE_get0_param(store), Int(date.timeIntervalSince1970))
  }

  func run() {
    let container = Self.decode(receipt) { d2i_PKCS7(nil, $0, $1) }
    precondition(PKCS7_verify(container, nil, store, nil, nil, 0) == 1)
    PKCS7_free(container)
  }

  private static func decode<Value>(
    _ der: [UInt8], _ d2i: (UnsafeMutablePointer<UnsafePointer<UInt8>?>, Int) -> Value
  ) -> Value {
    der.withUnsafeBufferPointer { bytes in
      var cursor = bytes.baseAddress
      return d2i(&cursor, bytes.count)
    }
  }
}
