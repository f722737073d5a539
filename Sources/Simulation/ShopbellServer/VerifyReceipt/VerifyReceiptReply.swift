import Foundation
import ShopbellStore

/// What `verifyReceipt` answers.
package struct VerifyReceiptReply: Sendable {
  /// Apple's JSON.
  package let body: Data
  /// Why the status is not 0, which Apple's JSON never says.
  package let reason: String?

  init(_ fields: VerifyReceiptFields) {
    (body, reason) = (PayloadJSON.encode(fields.members), nil)
  }

  init(_ refusal: ReceiptRefusal, environment: StoreEnvironment) {
    let isRetryable = (21_100...21_199).contains(refusal.status)
    let json: JSONObject =
      isRetryable || refusal.status == ReceiptRefusal.Status.noAccount.rawValue
      ? [
        "status": refusal.status, "environment": environment.rawValue, "is_retryable": isRetryable,
      ]
      : ["status": refusal.status]
    (body, reason) = (PayloadJSON.encode(json), refusal.reason)
  }
}

/// A status of `verifyReceipt` other than 0, and its cause.
struct ReceiptRefusal: Error {
  enum Status: Int {
    case notPost = 21_000
    case malformed = 21_002
    case notAuthentic = 21_003
    case wrongSecret = 21_004
    case sandboxReceipt = 21_007
    case productionReceipt = 21_008
    case internalError = 21_009
    case noAccount = 21_010
  }

  let status: Int
  let reason: String

  init(_ status: Int, _ reason: String) { (self.status, self.reason) = (status, reason) }
  init(_ status: Status, _ reason: String) { self.init(status.rawValue, reason) }
}
