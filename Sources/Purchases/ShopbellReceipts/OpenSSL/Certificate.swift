internal import COpenSSL
import Foundation
import ShopbellStore

/// An X.509 certificate that has been read but not judged. Threads can share it.
package final class Certificate: @unchecked Sendable {
  let x509: OpaquePointer
  /// Not `Data`, whose tagged pointer makes leak checkers report a long-lived one as lost.
  private let bytes: [UInt8]

  package init?(der: Data) {
    guard let x509 = OpenSSL.decode(der, free: X509_free, { d2i_X509(nil, $0, $1) }) else {
      return nil
    }
    self.x509 = x509
    bytes = Array(der)
    // OpenSSL caches the extensions on first use. Do that now, before there is a second thread.
    X509_check_purpose(x509, -1, 0)
    ERR_clear_error()
  }

  deinit { X509_free(x509) }

  var der: Data { Data(bytes) }

  var publicKey: Key? {
    defer { ERR_clear_error() }
    return X509_get_pubkey(x509).map(Key.init(owning:))
  }

  var subject: String { Self.commonName(in: X509_get_subject_name(x509)) }
  var issuer: String { Self.commonName(in: X509_get_issuer_name(x509)) }

  /// The two DER values by which PKCS #7 names a signer.
  var issuerAndSerial: Data {
    OpenSSL.encode { i2d_X509_NAME(X509_get_issuer_name(x509), $0) }
      + OpenSSL.encode { i2d_ASN1_INTEGER(X509_get0_serialNumber(x509), $0) }
  }

  /// Empty if a date cannot be read.
  var validity: Range<Date> {
    guard let start = Self.date(X509_get0_notBefore(x509)),
      let end = Self.date(X509_get0_notAfter(x509)), start <= end
    else { return Date.distantPast..<Date.distantPast }
    return start..<end
  }

  func hasExtension(_ oid: String) -> Bool {
    let object = OBJ_txt2obj(oid, 1)
    defer { ASN1_OBJECT_free(object) }
    return object != nil && X509_get_ext_by_OBJ(x509, object, -1) >= 0
  }

  func isSigned(by issuer: Certificate) -> Bool {
    defer { ERR_clear_error() }
    return X509_verify(x509, X509_get0_pubkey(issuer.x509)) == 1
  }

  /// The certificates from this one up to one of `roots`, or nil if none of them is reached.
  ///
  /// Dates are left to the caller, so that one result serves payloads of any date.
  func path(
    through others: [Certificate], to roots: [Certificate]
  ) throws(VerificationFailure) -> [Certificate]? {
    let context = X509_STORE_CTX_new()
    defer {
      X509_STORE_CTX_free(context)
      ERR_clear_error()
    }
    let isValid = OpenSSL.withStack(of: others) { untrusted in
      OpenSSL.withStack(of: roots) { trusted in
        guard let context, X509_STORE_CTX_init(context, nil, x509, untrusted) == 1 else {
          return false
        }
        X509_STORE_CTX_set0_trusted_stack(context, trusted)
        X509_STORE_CTX_set_flags(context, UInt(X509_V_FLAG_NO_CHECK_TIME))
        return X509_verify_cert(context) == 1
      }
    }
    if isValid {
      let (built, known) = (X509_STORE_CTX_get0_chain(context), [self] + others + roots)
      return (0..<OPENSSL_sk_num(built)).compactMap { index in
        known.first { $0.x509 == OpaquePointer(OPENSSL_sk_value(built, index)) }
      }
    }
    switch context.map(X509_STORE_CTX_get_error) ?? X509_V_ERR_OUT_OF_MEM {
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT, X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY,
      X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN, X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
      return nil
    case let code:
      let cause = String(cString: X509_verify_cert_error_string(Int(code)))
      throw VerificationFailure(.invalidChain, "the certificates do not form a chain: \(cause)")
    }
  }

  private static func date(_ time: UnsafePointer<ASN1_TIME>?) -> Date? {
    var parts = tm()
    guard let time, ASN1_TIME_to_tm(time, &parts) == 1 else { return nil }
    return Date(timeIntervalSince1970: TimeInterval(timegm(&parts)))
  }

  private static func commonName(in name: OpaquePointer?) -> String {
    var text = [CChar](repeating: 0, count: 128)
    let count = X509_NAME_get_text_by_NID(name, NID_commonName, &text, Int32(text.count))
    guard count > 0 else { return "no common name" }
    return String(decoding: text.prefix(Int(count)).map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}
