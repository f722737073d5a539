import Foundation
import ShopbellStore

/// Why the simulator refused an action. A refused action has changed nothing.
public struct ActionError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// A kind of refusal.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The catalog has no such product.
    public static let unknownProduct: Code = Code(rawValue: "unknown-product")
    /// A number, name or date is outside what the action takes.
    public static let invalidArgument: Code = Code(rawValue: "invalid-argument")
    /// The purchase, subscription or request that the action is about does not exist.
    public static let notFound: Code = Code(rawValue: "not-found")
    /// The action makes no sense in the state that things are in.
    public static let notApplicable: Code = Code(rawValue: "not-applicable")
    /// The action goes past one of the store's limits.
    public static let limitReached: Code = Code(rawValue: "limit-reached")
    /// The store would not sell or refund. ``ActionError/paymentCode`` says why.
    public static let paymentRefused: Code = Code(rawValue: "payment-refused")
    /// An `expect` found something else.
    public static let expectationFailed: Code = Code(rawValue: "expectation-failed")
    /// The ledger holds records that cannot be right.
    public static let damagedLedger: Code = Code(rawValue: "damaged-ledger")
  }

  /// The kind of refusal, for programs.
  public let code: Code
  /// The cause, for people.
  public let reason: String
  /// For a refused payment, the code that an app would have seen.
  public private(set) var paymentCode: PaymentError.Code?

  package init(_ code: Code, _ reason: String) {
    self.code = code
    self.reason = reason
  }

  init(_ error: PaymentError) {
    self.init(.paymentRefused, error.reason)
    paymentCode = error.code
  }

  /// The reason.
  public var description: String { reason }
  /// The reason.
  public var errorDescription: String? { reason }
}
