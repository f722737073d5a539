internal import COpenSSL
import Foundation

/// A certificate and its private key.
struct Identity: Sendable {
  let certificate: Certificate
  let key: Key
}

/// What a certificate is to say.
///
/// The standard profiles hold all that strict validation asks for, as in Apple's own libraries.
struct CertificateProfile {
  var name: String
  var extensions: [String: String]
  /// A simulated clock can show any date, so by default these span all of them.
  var validity: (start: String, end: String) = ("19700101000000Z", "99991231235959Z")

  static let root: Self = Self(
    name: "Shopbell Simulator Root",
    extensions: [
      "basicConstraints": "critical,CA:TRUE", "keyUsage": "critical,keyCertSign,cRLSign",
    ])

  static let intermediate: Self = Self(
    name: "Shopbell Simulator Intermediate",
    extensions: [
      "basicConstraints": "critical,CA:TRUE,pathlen:0", "keyUsage": "critical,keyCertSign,cRLSign",
      "authorityKeyIdentifier": "keyid", Marker.intermediate.rawValue: "DER:05:00",
    ])

  static let signer: Self = Self(
    name: "Shopbell Simulator Signer",
    extensions: [
      "basicConstraints": "critical,CA:FALSE", "keyUsage": "critical,digitalSignature",
      "authorityKeyIdentifier": "keyid", Marker.signer.rawValue: "DER:05:00",
    ])

  static let statusResponder: Self = Self(
    name: "Shopbell Simulator OCSP Responder",
    extensions: [
      "basicConstraints": "critical,CA:FALSE", "keyUsage": "critical,digitalSignature",
      "authorityKeyIdentifier": "keyid", "extendedKeyUsage": "OCSPSigning", "noCheck": "ignored",
    ])

  /// The same, with the address at which to ask whether the certificate is revoked.
  func naming(responder url: URL) -> Self {
    var profile = self
    // OpenSSL would take a comma for the start of a second address.
    let address = url.absoluteString.replacingOccurrences(of: ",", with: "%2C")
    profile.extensions["authorityInfoAccess"] = "OCSP;URI:\(address)"
    return profile
  }
}

extension Identity {
  /// Certifies `key`. With no issuer, the certificate signs itself.
  init(_ profile: CertificateProfile, key: Key, issuer: Identity?) throws(SigningFailure) {
    let work = "make the certificate \"\(profile.name)\""
    func require(_ status: Int32) throws(SigningFailure) { try OpenSSL.require(status, work) }

    let x509 = try OpenSSL.require(X509_new(), work)
    defer { X509_free(x509) }
    let issuerX509 = issuer?.certificate.x509 ?? x509
    try require(X509_set_version(x509, Int(X509_VERSION_3)))
    try require(ASN1_INTEGER_set_int64(X509_get_serialNumber(x509), .random(in: 1 ... .max)))
    try require(ASN1_TIME_set_string_X509(X509_getm_notBefore(x509), profile.validity.start))
    try require(ASN1_TIME_set_string_X509(X509_getm_notAfter(x509), profile.validity.end))
    let subject = X509_get_subject_name(x509)
    try require(X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_UTF8, profile.name, -1, -1, 0))
    try require(X509_set_issuer_name(x509, X509_get_subject_name(issuerX509)))
    try require(X509_set_pubkey(x509, key.pkey))

    var context = X509V3_CTX()
    X509V3_set_ctx(&context, issuerX509, x509, nil, nil, 0)
    for (name, value) in [("subjectKeyIdentifier", "hash")] + profile.extensions.sorted(by: <) {
      let entry = try OpenSSL.require(X509V3_EXT_nconf(nil, &context, name, value), work)
      defer { X509_EXTENSION_free(entry) }
      try require(X509_add_ext(x509, entry, -1))
    }

    try require(X509_sign(x509, (issuer?.key ?? key).pkey, Digest.sha256.method))
    let der = OpenSSL.encode { i2d_X509(x509, $0) }
    self.init(certificate: try OpenSSL.require(Certificate(der: der), work), key: key)
  }

  /// Wraps a payload in PKCS #7 the way Apple does.
  func signReceipt(_ payload: [UInt8], chain: [Certificate]) throws(SigningFailure) -> Data {
    // Without BINARY, OpenSSL rewrites line ends in the payload and signs the result.
    let flags = PKCS7_BINARY | PKCS7_NOATTR
    let signed = payload.withUnsafeBytes { bytes in
      let input = BIO_new_mem_buf(bytes.baseAddress, Int32(clamping: bytes.count))
      defer { BIO_free(input) }
      return OpenSSL.withStack(of: chain) {
        PKCS7_sign(certificate.x509, key.pkey, $0, input, flags)
      }
    }
    let container = try OpenSSL.require(signed, "sign the receipt")
    defer { PKCS7_free(container) }
    return OpenSSL.encode { i2d_PKCS7(container, $0) }
  }
}
