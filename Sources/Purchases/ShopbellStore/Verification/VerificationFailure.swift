import Foundation

/// Why signed data was refused.
public struct VerificationFailure: Error, Sendable, Hashable, Codable {
  /// The cause, for programs. It stays the same from release to release.
  public let code: Code
  /// The cause and any remedy, for people.
  public let reason: String

  /// Makes a failure.
  public init(_ code: Code, _ reason: String) {
    self.code = code
    self.reason = reason
  }

  /// The same failure, said of a payload nested in another.
  package func inside(_ name: String) -> Self { Self(code, "in \(name): \(reason)") }

  /// Quotes a stranger's text so that it can neither flood a log nor forge a line in it.
  package static func quote(_ text: String) -> String {
    let scalars = text.unicodeScalars
    let start = scalars.prefix(100).map { $0.escaped(asASCII: true) }.joined()
    return "\"\(start)\(scalars.dropFirst(100).isEmpty ? "" : "...")\""
  }
}

extension VerificationFailure: CustomStringConvertible, LocalizedError {
  /// The reason, then the code.
  public var description: String { "\(reason) (\(code.rawValue))" }
  /// The reason.
  public var errorDescription: String? { reason }
}

extension VerificationFailure {
  /// The causes of failure.
  public struct Code: RawRepresentable, Sendable, Hashable, Codable {
    /// The code's stable name.
    public let rawValue: String

    /// Wraps a name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The data is cut short, damaged or not in the format at all, or it lacks a required field.
    public static let malformed: Self = Self(rawValue: "malformed")
    /// The data is over 16 MB, or is nested more than 32 deep. Or it has over 50,000 JSON values,
    /// 64 KB of certificates, 4 KB in a receipt's text field, or about 4,000 characters outside
    /// ASCII in a JSON string (fewer if many strings have them).
    public static let tooLarge: Self = Self(rawValue: "too-large")
    /// The data is of another kind than was asked for.
    public static let wrongKind: Self = Self(rawValue: "wrong-kind")
    /// The data is unsigned, or signed in a way that the store never uses. A JWS must be ES256. A
    /// receipt must be RSA over SHA-1 or SHA-256, with no signed attributes.
    public static let unsupportedAlgorithm: Self = Self(rawValue: "unsupported-algorithm")
    /// The certificates are missing or unreadable, or are not three that vouch for each other.
    public static let invalidChain: Self = Self(rawValue: "invalid-chain")
    /// The certificates lead to no trusted root.
    public static let untrustedRoot: Self = Self(rawValue: "untrusted-root")
    /// Xcode signed the data, and its certificate is not trusted.
    public static let xcodeNotTrusted: Self = Self(rawValue: "xcode-not-trusted")
    /// A certificate is not marked for signing store data. That matters because Apple's roots also
    /// stand above keys that any developer holds.
    public static let missingMarker: Self = Self(rawValue: "missing-marker")
    /// A certificate was not valid on the date of signing, or today if the payload has no date.
    public static let certificateOutOfDate: Self = Self(rawValue: "certificate-out-of-date")
    /// The signature does not match the data.
    public static let invalidSignature: Self = Self(rawValue: "invalid-signature")
    /// The data is for another app, or names none.
    public static let wrongBundleId: Self = Self(rawValue: "wrong-bundle-id")
    /// The data is from another store, or names none.
    public static let wrongEnvironment: Self = Self(rawValue: "wrong-environment")
    /// The receipt is for another version of the app.
    public static let wrongVersion: Self = Self(rawValue: "wrong-version")
    /// The receipt is for another device.
    public static let wrongDevice: Self = Self(rawValue: "wrong-device")
    /// The receipt's own expiration date has passed.
    public static let receiptExpired: Self = Self(rawValue: "receipt-expired")
    /// The offer signature names a key that the verifier does not have.
    public static let unknownKey: Self = Self(rawValue: "unknown-key")
    /// The offer signature is for another product or offer.
    public static let wrongOffer: Self = Self(rawValue: "wrong-offer")
  }
}

extension VerificationFailure.Code: CustomStringConvertible {
  /// The code's stable name.
  public var description: String { rawValue }
}
