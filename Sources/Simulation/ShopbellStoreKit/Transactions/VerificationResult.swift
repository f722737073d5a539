import ShopbellStore

/// A signed value, and whether it passed verification.
///
/// Every value passes, unless an error is injected into `SimulatedCall.verification`.
public enum VerificationResult<SignedType> {
  /// Why a value failed verification.
  @nonexhaustive(warn) public enum VerificationError: Error, Hashable {
    /// The signing certificate is revoked.
    case revokedCertificate
    /// The certificate chain is invalid.
    case invalidCertificateChain
    /// The value was signed for another device.
    case invalidDeviceVerification
    /// The value cannot be decoded.
    case invalidEncoding
    /// The signature does not match.
    case invalidSignature
    /// The value lacks a required field.
    case missingRequiredProperties
  }

  /// The value failed.
  case unverified(SignedType, VerificationError)
  /// The value passed.
  case verified(SignedType)

  /// The value if it passed. Otherwise this throws the ``VerificationError``.
  public var payloadValue: SignedType {
    get throws {
      if case .unverified(_, let error) = self { throw error }
      return unsafePayloadValue
    }
  }

  /// The value, whether or not it passed.
  public var unsafePayloadValue: SignedType {
    switch self {
    case .verified(let value), .unverified(let value, _): value
    }
  }
}

extension VerificationResult: Sendable where SignedType: Sendable {}
extension VerificationResult: Equatable where SignedType: Equatable {}
extension VerificationResult: Hashable where SignedType: Hashable {}

extension VerificationResult.VerificationError {
  /// The error for a code that is injected into verification.
  package init(_ code: PaymentError.Code) {
    self =
      switch code {
      case .revokedCertificate: .revokedCertificate
      case .invalidChain: .invalidCertificateChain
      case .invalidDevice: .invalidDeviceVerification
      case .invalidEncoding: .invalidEncoding
      case .missingProperties: .missingRequiredProperties
      default: .invalidSignature
      }
  }
}
