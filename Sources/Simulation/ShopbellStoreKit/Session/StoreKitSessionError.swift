import Foundation

/// A ``StoreKitSession`` is missing, ambiguous or stuck. The description gives the remedy.
public struct StoreKitSessionError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// A kind of failure.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A call was made while no session was open.
    public static let noStore: Code = Code(rawValue: "no-store")
    /// A call came from outside any test's task while several sessions were open.
    public static let ambiguousStore: Code = Code(rawValue: "ambiguous-store")
    /// The session was opened twice.
    public static let alreadyOpen: Code = Code(rawValue: "already-open")
    /// A call was made to a session that is not open.
    public static let closed: Code = Code(rawValue: "closed")
    /// A loop over updates never came back for its next element.
    public static let stuckLoop: Code = Code(rawValue: "stuck-loop")
    /// The condition of ``StoreKitSession/settle(until:)`` never held.
    public static let conditionNeverHeld: Code = Code(rawValue: "condition-never-held")
    /// The app made a call that StoreKit 1 answers with an exception.
    public static let invalidCall: Code = Code(rawValue: "invalid-call")
    /// The receipt could not be signed, or its file could not be written.
    public static let receiptNotWritten: Code = Code(rawValue: "receipt-not-written")
    /// The `.storekit` file was not found.
    public static let catalogNotFound: Code = Code(rawValue: "catalog-not-found")
  }

  /// The kind of failure, for programs.
  public let code: Code
  /// The cause and the remedy.
  public let description: String

  package init(_ code: Code, _ description: String) {
    self.code = code
    self.description = description
  }

  /// The cause and the remedy.
  public var errorDescription: String? { description }

  func writeToStandardError() {
    try? FileHandle.standardError.write(contentsOf: Data("ShopbellStoreKit: \(self)\n".utf8))
  }
}
