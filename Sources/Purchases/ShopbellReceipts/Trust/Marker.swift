import ShopbellStore

/// The extensions by which Apple marks the certificates that may sign store data.
enum Marker: String {
  case signer = "1.2.840.113635.100.6.11.1"
  case intermediate = "1.2.840.113635.100.6.2.1"

  func require(on certificate: Certificate) throws(VerificationFailure) {
    guard !certificate.hasExtension(rawValue) else { return }
    throw VerificationFailure(
      .missingMarker,
      "the \(self) certificate \(VerificationFailure.quote(certificate.subject)) is not meant "
        + "for store data: it lacks the extension \(rawValue)")
  }
}
