extension Verb {
  static let server: [Verb] = [
    Verb(
      forms: [
        ("webhook duplicate [COUNT]", "Send the next notification twice"),
        ("webhook delay N UNIT [COUNT]", "Send the next notification late"),
        ("webhook reorder [COUNT]", "Hold the next two notifications, then send them last first"),
        ("webhook drop [COUNT]", "Lose every attempt at the next notification"),
        ("webhook resend [CUSTOMER] [id=UUID]", "Send the latest notification, or that one, again"),
        ("webhook normal", "Withdraw those faults, and send what is held"),
      ],
      parse: subverbs(
        "a thing to do to webhooks",
        [
          ("duplicate", { try .duplicateWebhooks(count: $0.count() ?? 1) }),
          ("delay", { try .delayWebhooks(by: $0.span(), count: $0.count() ?? 1) }),
          ("reorder", { try .reorderWebhooks(count: $0.count() ?? 2) }),
          ("drop", { try .dropWebhooks(count: $0.count() ?? 1) }),
          ("resend", resend), ("normal", { _ in .normalWebhooks }),
        ])),
    Verb(
      forms: [
        ("api rate-limit [COUNT]", "Answer so many Server API calls, or all, with HTTP 429"),
        ("api error [COUNT]", "Answer them with HTTP 500"),
        ("api retryable-error [COUNT]", "Answer them with the HTTP 500 that asks for a retry"),
        ("api normal", "Answer normally again"),
      ],
      parse: subverbs(
        "a way for the API to answer",
        [
          ("rate-limit", { try .rateLimitAPI(calls: $0.count()) }),
          ("error", { try .failAPI(calls: $0.count()) }),
          ("retryable-error", { try .failAPI(calls: $0.count(), isRetryable: true) }),
          ("normal", { _ in .normalAPI }),
        ])),
  ]

  private static let resend: Parser = { line in
    let id = try line.option("id") { try $0.uuid() }
    return try .resendWebhook(line.customer(ifMoreThan: 0), id: id)
  }

  private static func subverbs(_ what: String, _ parsers: [(String, Parser)]) -> Parser {
    { line in
      let parse = try line.choice(what, parsers)
      return try parse(&line)
    }
  }
}

extension ScenarioLine {
  fileprivate mutating func count() throws -> Int? { wordsLeft > 0 ? try number() : nil }
}
