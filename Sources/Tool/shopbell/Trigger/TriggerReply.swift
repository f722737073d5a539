import Foundation
import ShopbellStore

/// What a server says about a history that it has planned or played.
struct TriggerReply: Decodable {
  struct Notification: Decodable {
    let date: Double
    let customer: String?
    let notificationType: String
    let subtype: String?
    let attempts: [Attempt]

    var hasFailed: Bool { attempts.last.map { $0.result != "SUCCESS" } ?? false }

    /// As one line of a report.
    var summary: String {
      let time = Date(timeIntervalSince1970: date / 1000).iso8601Text
      let outcome = attempts.last.map { [hasFailed ? "FAILED:" : "delivered:", $0.detail] }
      let words =
        [time, customer, notificationType, subtype].compactMap { $0 } + (outcome ?? ["not sent"])
      let reply = hasFailed ? attempts.last?.reply?.split(whereSeparator: \.isWhitespace) : nil
      return (words + (reply.map { [String($0.joined(separator: " ").prefix(200))] } ?? [])).joined(
        separator: " ")
    }
  }

  struct Attempt: Decodable {
    let result: String
    let detail: String
    let reply: String?
  }

  let error: String?
  let lines: [String]?
  let notifications: [Notification]?
}
