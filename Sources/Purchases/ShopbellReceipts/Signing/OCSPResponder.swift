internal import COpenSSL
import Foundation

/// Says, in OCSP, whether a simulator's certificates are revoked.
///
/// It goes by the issuer alone, so it also answers for the certificates of earlier runs.
package struct OCSPResponder: Sendable {
  /// An issuer, and who answers for it. Apple's Node library takes no answer from the issuer itself.
  private struct Office {
    let issuer: Certificate
    let delegate: Identity
    let issuesSigners: Bool
  }

  /// How long, in real seconds, an answer holds.
  private static let answerLife: Int = 3600
  private static let work: String = "answer an OCSP request"

  private let offices: [Office]

  /// Nil for a chain without its root's key.
  init?(for chain: SigningChain) throws(SigningFailure) {
    guard let authority = chain.authority else { return nil }
    let key = try Key.makeP256()
    offices = try [(authority, false), (chain.intermediate, true)].map {
      (issuer, issuesSigners) throws(SigningFailure) in
      Office(
        issuer: issuer.certificate,
        delegate: try Identity(.statusResponder, key: key, issuer: issuer),
        issuesSigners: issuesSigners)
    }
  }

  /// The response in DER, or nil if the bytes are not a request about some certificate.
  package func answer(_ der: Data, isSignerRevoked: Bool) throws(SigningFailure) -> Data? {
    guard
      let request = OpenSSL.decode(der, free: OCSP_REQUEST_free, { d2i_OCSP_REQUEST(nil, $0, $1) })
    else { return nil }
    defer {
      OCSP_REQUEST_free(request)
      ERR_clear_error()
    }
    let ids = (0..<max(0, OCSP_request_onereq_count(request))).map {
      OCSP_onereq_get0_id(OCSP_request_onereq_get0(request, $0))
    }
    guard let first = ids.first else { return nil }
    guard let office = offices.first(where: { Self.isIssued(first, by: $0.issuer) }) else {
      return try Self.response(OCSP_RESPONSE_STATUS_UNAUTHORIZED, nil)
    }

    let basic = try OpenSSL.require(OCSP_BASICRESP_new(), Self.work)
    defer { OCSP_BASICRESP_free(basic) }
    let known =
      office.issuesSigners && isSignerRevoked ? V_OCSP_CERTSTATUS_REVOKED : V_OCSP_CERTSTATUS_GOOD
    for id in ids {
      let status = Self.isIssued(id, by: office.issuer) ? known : V_OCSP_CERTSTATUS_UNKNOWN
      try Self.add(status, of: id, to: basic)
    }
    OCSP_copy_nonce(basic, request)
    let (certificate, key) = (office.delegate.certificate, office.delegate.key)
    try OpenSSL.require(
      OCSP_basic_sign(
        basic, certificate.x509, key.pkey, Digest.sha256.method, nil, UInt(OCSP_RESPID_KEY)),
      Self.work)
    return try Self.response(OCSP_RESPONSE_STATUS_SUCCESSFUL, basic)
  }

  /// A request names the issuer by hashes, made with a function of the client's choice.
  private static func isIssued(_ id: OpaquePointer?, by issuer: Certificate) -> Bool {
    var function: OpaquePointer?
    OCSP_id_get0_info(nil, &function, nil, nil, id)
    guard let digest = EVP_get_digestbyname(OBJ_nid2sn(OBJ_obj2nid(function))),
      let own = OCSP_cert_to_id(digest, nil, issuer.x509)
    else { return false }
    defer { OCSP_CERTID_free(own) }
    return OCSP_id_issuer_cmp(own, id) == 0
  }

  /// Verifiers compare these dates with their own clocks, so they are real and not the store's.
  private static func add(_ status: Int32, of id: OpaquePointer?, to basic: OpaquePointer)
    throws(SigningFailure)
  {
    let (now, end) = (X509_gmtime_adj(nil, 0), X509_gmtime_adj(nil, answerLife))
    // Java heeds only a revocation that came before the date it checks for, which may be any.
    let revoked = ASN1_TIME_set(nil, 0)
    defer { [now, end, revoked].forEach(ASN1_TIME_free) }
    _ = try OpenSSL.require(
      OCSP_basic_add1_status(
        basic, id, status, OCSP_REVOKED_STATUS_KEYCOMPROMISE, revoked, now, end),
      work)
  }

  private static func response(_ status: Int32, _ basic: OpaquePointer?) throws(SigningFailure)
    -> Data
  {
    let response = try OpenSSL.require(OCSP_response_create(status, basic), work)
    defer { OCSP_RESPONSE_free(response) }
    return OpenSSL.encode { i2d_OCSP_RESPONSE(response, $0) }
  }
}
