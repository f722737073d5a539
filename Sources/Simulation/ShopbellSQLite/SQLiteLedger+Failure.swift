import Foundation
import TextKit

extension SQLiteLedger {
  /// Why a ledger cannot be used.
  public struct Failure: Error, Hashable, CustomStringConvertible, LocalizedError {
    /// A kind of failure.
    public struct Code: Sendable, Hashable {
      private let name: String

      /// A later version of Shopbell wrote the file.
      public static let newer: Code = Code(name: "newer")
      /// The file is not a ledger.
      public static let foreign: Code = Code(name: "foreign")
      /// The file was cut short or altered.
      public static let damaged: Code = Code(name: "damaged")
      /// Another process kept the lock for too long. Trying again may work.
      public static let busy: Code = Code(name: "busy")
      /// The system refused to read or write, as when the disk is full.
      public static let system: Code = Code(name: "system")
    }

    /// The kind of failure, for programs.
    public let code: Code
    /// The path of the ledger's file, or of its folder.
    public let path: String
    /// The cause, for people.
    public let reason: String

    /// The path, the cause and what to do about it.
    public var description: String {
      let advice: String =
        switch code {
        case .newer: ". It was left untouched; upgrade Shopbell or use another folder."
        case .foreign, .damaged: ". It was left untouched; move it away to start afresh."
        default: ""
        }
      return "\(path): \(reason)\(advice)".terminalSafe
    }

    /// The description.
    public var errorDescription: String? { description }

    static func busy(path: String, after timeout: Duration) -> Failure {
      Failure(code: .busy, path: path, reason: "another process kept it locked for \(timeout)")
    }
  }
}
