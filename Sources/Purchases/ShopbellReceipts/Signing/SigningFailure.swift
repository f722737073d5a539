import Foundation

/// Why a key could not be read, made, kept or used.
public struct SigningFailure: Error, Sendable, Hashable, CustomStringConvertible, LocalizedError {
  /// The causes of failure.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A key that was passed in cannot be read, is not on the P-256 curve, or cannot sign.
    public static let invalidKey: Code = Code(rawValue: "invalid-key")
    /// A key file is damaged.
    public static let damagedKeyFile: Code = Code(rawValue: "damaged-key-file")
    /// A key file that was there before is gone.
    public static let missingKeyFile: Code = Code(rawValue: "missing-key-file")
    /// The system refused to read, write or lock the key folder or a file in it.
    public static let fileSystem: Code = Code(rawValue: "file-system")
    /// OpenSSL could not make a key, a certificate or a signature.
    public static let openSSL: Code = Code(rawValue: "openssl")
  }

  /// The cause, for programs. It stays the same from release to release.
  public let code: Code
  /// The cause and any remedy.
  public let description: String

  init(_ code: Code, _ description: String) {
    self.code = code
    self.description = description
  }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}
