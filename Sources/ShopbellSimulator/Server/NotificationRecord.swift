import Foundation
import ShopbellStore

typealias NotificationKey = Int

/// A notification as it was issued. It never changes, so a ledger writes its JWS once.
struct NotificationRecord: Codable {
  let date: Date
  let customer: CustomerKey?
  let summary: String
  let signed: Signed<ServerNotification>
}

/// One try at delivering a notification.
package struct SendAttempt: Codable, Sendable {
  /// Apple's names for how an attempt ends.
  package enum Result: String, Codable, Sendable {
    case success = "SUCCESS"
    case timedOut = "TIMED_OUT"
    case tlsIssue = "TLS_ISSUE"
    case noResponse = "NO_RESPONSE"
    case socketIssue = "SOCKET_ISSUE"
    case invalidResponse = "INVALID_RESPONSE"
    case prematureClose = "PREMATURE_CLOSE"
    case unsuccessfulStatus = "UNSUCCESSFUL_HTTP_RESPONSE_CODE"
  }

  package let date: Date
  package let result: Result
  /// The result, for people.
  package let detail: String

  package init(date: Date, result: Result, detail: String) {
    self.date = date
    self.result = result
    self.detail = detail
  }
}

/// How far the sending of the notification with the same key has come.
struct DispatchRecord: Codable {
  /// Production waits these hours after a failed attempt, and then gives up.
  private static let retryHours: [Double] = [1, 12, 24, 48, 72]

  /// When the next attempt is owed.
  var due: Date?
  /// Orders the attempts that are due at the same time.
  var rank: Int
  var attempts: [SendAttempt] = []
  var failures: Int = 0
  /// How many more times to send it once it has been delivered.
  var extraCopies: Int = 0
  var isDropped: Bool = false
  /// The id of the API request that caused it, by which a repeat of that request is known.
  var requestId: String?

  mutating func record(_ attempt: SendAttempt) {
    attempts.append(attempt)
    due = nil
    if attempt.result != .success {
      if failures < Self.retryHours.count { due = attempt.date + Self.retryHours[failures] * 3600 }
      failures += 1
    } else if extraCopies > 0 {
      (due, failures, extraCopies) = (attempt.date, 0, extraCopies - 1)
    }
  }
}
