import Foundation

// These take effect in a store behind a server. Any other store only notes them, so that one
// scenario plays in both.
extension StoreAction {
  /// Sends each of the next notifications twice, as when a handler's reply is lost.
  public static func duplicateWebhooks(count: Int = 1) -> StoreAction {
    webhook(["duplicate"], count, "will be sent twice") { $0.duplicates = count }
  }

  /// Loses every attempt at each of the next notifications. History lists them as failures.
  public static func dropWebhooks(count: Int = 1) -> StoreAction {
    webhook(["drop"], count, "will be dropped") { $0.drops = count }
  }

  /// Holds back the next notifications until that many exist, and then sends them last first.
  public static func reorderWebhooks(count: Int = 2) -> StoreAction {
    webhook(["reorder"], count, "will be sent in reverse") { $0.holds = count }
  }

  /// Postpones the first attempt at each of the next notifications, by at most a year.
  /// Here a month is 28 days.
  public static func delayWebhooks(by span: TimeSpan, count: Int = 1) -> StoreAction {
    let length = Double(span.count) * span.unit.shortestLength
    return webhook(["delay"] + span.words, count, "will be \(span) late") { faults in
      guard (0...366 * TimeInterval.day).contains(length) else {
        throw ActionError(.invalidArgument, "a delay takes from 0 seconds to a year")
      }
      (faults.delays, faults.delayLength) = (count, length)
    }
  }

  /// Sends a notification once more: the latest, a customer's latest, or the one with this UUID.
  public static func resendWebhook(_ customer: String? = nil, id: UUID? = nil) -> StoreAction {
    StoreAction("webhook", "resend", customer, option("id", id?.word)) {
      try $0.resendWebhook(about: customer, uuid: id)
    }
  }

  /// Withdraws the faults that later notifications would meet, and sends those that are held.
  public static let normalWebhooks: StoreAction = StoreAction("webhook", "normal") { state in
    let old = state.serverConditions
    state.serverConditions = ServerConditions(apiFault: old.apiFault, faultyCalls: old.faultyCalls)
    state.note("notifications are sent normally")
  }

  /// Answers the next calls to the Server API, or with nil all, with HTTP 429.
  public static func rateLimitAPI(calls: Int? = nil) -> StoreAction { api(.rateLimit, calls) }

  /// Answers the next calls to the Server API, or with nil all, with HTTP 500.
  public static func failAPI(calls: Int? = nil, isRetryable: Bool = false) -> StoreAction {
    api(isRetryable ? .retryableError : .error, calls)
  }

  /// Lets the Server API answer normally again.
  public static let normalAPI: StoreAction = api(nil, nil)

  private static func webhook(
    _ words: [String], _ count: Int, _ fate: String,
    change: @escaping @Sendable (inout ServerConditions) throws -> Void
  ) -> StoreAction {
    let rule: Rule = { state in
      try check(count)
      try change(&state.serverConditions)
      state.note("the next \(count == 1 ? "notification" : "\(count) notifications") \(fate)")
    }
    let usualCount = words[0] == "reorder" ? 2 : 1
    return StoreAction(
      ["webhook"] + words + [count == usualCount ? nil : "\(count)"], effect: .rule(rule))
  }

  private static func api(_ fault: APIFault?, _ calls: Int?) -> StoreAction {
    StoreAction("api", fault?.rawValue ?? "normal", calls.map { "\($0)" }) { state in
      try calls.map(check)
      state.serverConditions.apiFault = fault
      state.serverConditions.faultyCalls = calls
      state.note("the Server API \(fault.map { "fails: \($0.rawValue)" } ?? "works again")")
    }
  }

  private static func check(_ count: Int) throws {
    guard (1...10_000).contains(count) else {
      throw ActionError(.invalidArgument, "the count takes 1 to 10,000, not \(count)")
    }
  }
}
