/// Accepts the unsigned payloads of a simulator that has no signer, and nothing else.
///
/// Anyone can write such a payload, so never ship this verifier in an app.
public struct LocalTestingVerifier: PayloadVerifier {
  private let expected: ExpectedOrigin

  /// Makes a verifier for one app's payloads.
  public init(bundleId: String) {
    expected = ExpectedOrigin(bundleId: bundleId, environments: [.localTesting])
  }

  /// Requires an unsigned `LocalTesting` payload for this app.
  public func check<Payload>(_ signed: Signed<Payload>) throws(VerificationFailure) {
    guard signed.isUnsigned else {
      throw VerificationFailure(
        .invalidSignature,
        "the payload has a signature that LocalTestingVerifier cannot vouch for; "
          + "signed payloads need a StoreVerifier")
    }
    try expected.check(signed.unverifiedPayload.origin, of: Payload.kind)
  }
}
