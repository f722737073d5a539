internal import COpenSSL
import ShopbellStore

extension Certificate {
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
}
