import Foundation

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The domain of ``SKTestError`` as an `NSError`.
public let SKTestErrorDomain: String = "SKTestErrorDomain"

/// Why a test session refused a call. Its description names the cause.
public struct SKTestError: CustomNSError, LocalizedError, Hashable, CustomStringConvertible {
  /// A kind of refusal.
  @nonexhaustive public enum Code: Int, Sendable {
    /// The test store cannot be reached.
    case serviceUnavailable
    /// The file has no such product.
    case invalidProductIdentifier
    /// The call is not for that kind of product.
    case invalidProductType
    /// The URL is not that of a file.
    case invalidURL
    /// The `.storekit` file was not found.
    case fileNotFound
    /// The customer has no such subscription.
    case noSubscriptionFound
    /// No transaction has that identifier.
    case noTransactionFound
    /// The call makes no sense in the state that things are in.
    case invalidAction

    /// Lets a `catch` clause name a code.
    public static func ~= (code: Code, error: any Error) -> Bool {
      (error as? SKTestError)?.code == code
    }
  }

  /// The kind of refusal.
  public let code: Code
  private let reason: String?

  /// Makes an error. It keeps the user info's localized description.
  public init(_ code: Code, userInfo: [String: Any] = [:]) {
    (self.code, reason) = (code, userInfo[NSLocalizedDescriptionKey] as? String)
  }

  init(_ code: Code, _ reason: String) { (self.code, self.reason) = (code, reason) }

  /// ``SKTestErrorDomain``.
  public static var errorDomain: String { SKTestErrorDomain }
  /// The number of ``code``.
  public var errorCode: Int { code.rawValue }
  /// The cause, as the localized description.
  public var userInfo: [String: Any] { reason.map { [NSLocalizedDescriptionKey: $0] } ?? [:] }
  /// The same as ``userInfo``.
  public var errorUserInfo: [String: Any] { userInfo }
  /// The cause.
  public var errorDescription: String? { reason }
  /// The cause, or else the code.
  public var description: String { reason ?? "\(code)" }

  /// Errors are equal when their codes are, so that a test need not know the wording.
  public static func == (first: Self, second: Self) -> Bool { first.code == second.code }

  /// Hashes the code.
  public func hash(into hasher: inout Hasher) { hasher.combine(code) }

  /// The test store cannot be reached.
  public static var serviceUnavailable: Code { .serviceUnavailable }
  /// The file has no such product.
  public static var invalidProductIdentifier: Code { .invalidProductIdentifier }
  /// The call is not for that kind of product.
  public static var invalidProductType: Code { .invalidProductType }
  /// The URL is not that of a file.
  public static var invalidURL: Code { .invalidURL }
  /// The `.storekit` file was not found.
  public static var fileNotFound: Code { .fileNotFound }
  /// The customer has no such subscription.
  public static var noSubscriptionFound: Code { .noSubscriptionFound }
  /// No transaction has that identifier.
  public static var noTransactionFound: Code { .noTransactionFound }
  /// The call makes no sense in the state that things are in.
  public static var invalidAction: Code { .invalidAction }
}
