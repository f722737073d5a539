import Foundation
import ShopbellStore

// The parser's table: every verb, by topic.
extension Verb {
  static let time: [Verb] = [
    Verb("start DATE|now", "Set the clock, before anything is bought; now is the real time") {
      // The real time is read here, so that the rules read no clock and the action replays.
      .start(at: try $0.flag("now") ? Date().wholeSecond : $0.date())
    },
    Verb("time-zone NAME", "Count days and months in a zone, such as America/Los_Angeles") {
      // People write a space where the name has an underscore.
      var name = try $0.word("a time zone")
      while let more = $0.words.popFirst() { name += "_" + more }
      _ = try Timekeeping.timeZone(named: name)
      return .timeZone(name)
    },
    Verb(
      "advance N UNIT", "Move the clock by seconds, minutes, hours, days, weeks, months or years"
    ) { .advance(by: try $0.span()) },
    Verb("advance-to DATE", "Move the clock to a date") { .advance(to: try $0.date()) },
    Verb("run-clock [N UNIT]", "Let a month pass in this real time, or at the catalog's rate") {
      .runClock(monthLength: $0.wordsLeft == 0 ? nil : try $0.duration())
    },
    Verb("stop-clock", "Stop a running clock") { _ in .stopClock },
  ]

  static let purchases: [Verb] = [
    Verb(
      "buy CUSTOMER PRODUCT [quantity=N] [token=UUID] [offer=ID] [device=NAME] [date=DATE] "
        + "[no-renewal] [unfinished]", "Buy, change plan, or withdraw a pending change"
    ) {
      let customer = try $0.customer()
      let purchase = try CustomerAction.Purchase(
        payment: $0.payment(for: $0.product()), device: $0.option("device"),
        date: $0.option("date") { try $0.date() }, renews: !$0.flag("no-renewal"),
        finishes: !$0.flag("unfinished"))
      return StoreAction(.customer(customer, .buy(purchase)))
    },
    Verb("redeem CUSTOMER CODE [product=ID]", "Redeem an offer code") {
      try .redeem(
        $0.customer(), code: $0.code(), product: $0.option("product") { try $0.product() })
    },
    Verb("promote CUSTOMER PRODUCT [device=NAME]", "Tap a promoted product in the App Store") {
      try .promote($0.customer(), $0.product(), device: $0.option("device"))
    },
    Verb("cancel-next-purchase CUSTOMER", "Back out at the next payment sheet") {
      try .cancelNextPurchase($0.customer())
    },
    Verb("ask-to-buy [CUSTOMER] on|off", "Hold purchases for a parent's approval") {
      try .askToBuy($0.customer(ifMoreThan: 1), isOn: $0.onOrOff())
    },
    Verb("approve CUSTOMER PRODUCT", "Approve a request; unanswered, it lapses in 24 hours") {
      try .approve($0.customer(), $0.product())
    },
    Verb("decline CUSTOMER PRODUCT", "Decline a request") {
      try .decline($0.customer(), $0.product())
    },
    Verb("interrupt", condition: .interrupt, "Make purchases fail until the account is mended"),
    Verb("resolve", condition: .resolve, "Mend the account, which completes those purchases"),
    Verb("set-token CUSTOMER PRODUCT UUID [WHICH]", "Set a purchase's appAccountToken") {
      try .setToken($0.customer(), $0.product(), to: $0.uuid(), which: $0.transactionChoice())
    },
  ]

  static let subscriptions: [Verb] = [
    Verb("cancel", subscription: .cancel, "Turn auto-renew off"),
    Verb("resume", subscription: .resume, "Turn auto-renew on"),
    Verb(
      "expire CUSTOMER PRODUCT [by-store | no-intent]",
      "End a subscription now: as cancelled, for another cause, or with no expirationIntent"
    ) {
      let (customer, product) = (try $0.customer(), try $0.product())
      return $0.flag("no-intent")
        ? .expireWithoutIntent(customer, product)
        : .expire(customer, product, byStore: $0.flag("by-store"))
    },
    Verb("renew", subscription: .renew, "End the period now and charge for the next"),
    Verb("reissue", subscription: .reissue, "Deliver the current period again, under a new id"),
    Verb("fail-billing", condition: .failBilling, "Make renewals fail"),
    Verb("fix-billing", condition: .fixBilling, "Mend the card and retry at once"),
    Verb("grace N days [paid-only] | off", "Give billing failures 3, 16 or 28 days of grace") {
      try $0.flag("off")
        ? .grace(days: nil)
        : .grace(days: $0.days(allowing: TestConditions.checkGrace), paidOnly: $0.flag("paid-only"))
    },
    Verb("extend CUSTOMER PRODUCT N days", "Push a renewal date back") {
      try .extend($0.customer(), $0.product(), days: $0.days(allowing: RenewalExtensions.check))
    },
    Verb(
      "extend-all PRODUCT N days [storefronts=USA,DEU] [request=ID]", "Extend all who are eligible"
    ) {
      try .extendAll(
        $0.product(), days: $0.days(allowing: RenewalExtensions.check),
        storefronts: $0.option("storefronts")?.split(separator: ",").map(String.init) ?? [],
        requestId: $0.option("request"))
    },
    Verb(
      "fail-next-extension", condition: .failNextExtension,
      "Make the next extend-all, or mass extension by the API, fail for a subscriber"),
    Verb("share CUSTOMER MEMBER", "Share purchases with a family member") {
      try .share($0.customer(), with: $0.customer())
    },
    Verb("unshare CUSTOMER MEMBER", "Stop sharing") {
      try .unshare($0.customer(), with: $0.customer())
    },
  ]

  static let prices: [Verb] = [
    Verb("price PRODUCT AMOUNT [storefront=CODE]", "Set the price for new buyers") {
      try .price(
        $0.product(), $0.money(), storefront: $0.option("storefront") { try $0.storefront() })
    },
    Verb(
      "raise-price PRODUCT AMOUNT [storefront=CODE] [consent=on|off]",
      "Raise the price for subscribers too"
    ) {
      try .raisePrice(
        $0.product(), to: $0.money(), storefront: $0.option("storefront") { try $0.storefront() },
        needsConsent: $0.option("consent") { try $0.onOrOff() })
    },
    Verb(
      "ask-consent", subscription: .askConsent, "Ask for price consent, with no change of price"),
    Verb("accept-price", subscription: .acceptPrice, "Agree to a price rise"),
    Verb("decline-price", subscription: .declinePrice, "Refuse a price rise"),
    Verb("withdraw PRODUCT", "Take a product off sale") { try .withdraw($0.product()) },
    Verb("relist PRODUCT", "Put it on sale again") { try .relist($0.product()) },
  ]

  static let refundReasons: [ConsumptionRequestReason] = [
    .unintendedPurchase, .fulfillmentIssue, .unsatisfiedWithPurchase, .legal, .other,
  ]

  static let refunds: [Verb] = [
    Verb("request-refund CUSTOMER PRODUCT [WHICH] [reason=REASON]", "Ask for a refund") { line in
      try .requestRefund(
        line.customer(), line.product(), which: line.transactionChoice(),
        reason: line.option("reason") {
          try $0.choice("a reason", refundReasons.map { ($0.word, $0) })
        }
          ?? .unintendedPurchase)
    },
    Verb("refund CUSTOMER PRODUCT [WHICH] [percent=N] [app-issue]", "Grant a refund") {
      try .refund(
        $0.customer(), $0.product(), which: $0.transactionChoice(),
        percent: $0.option("percent") { try $0.number() } ?? 100,
        reason: $0.flag("app-issue") ? .appIssue : .other)
    },
    Verb("decline-refund CUSTOMER PRODUCT [WHICH]", "Refuse a refund that was asked for") {
      try .declineRefund($0.customer(), $0.product(), which: $0.transactionChoice())
    },
    Verb("reverse-refund CUSTOMER PRODUCT [WHICH]", "Undo a refund") {
      try .reverseRefund($0.customer(), $0.product(), which: $0.transactionChoice())
    },
  ]

  static let devices: [Verb] = [
    Verb("quit CUSTOMER [device=NAME]", "Quit the app, so that nothing gets finished") {
      try .quit($0.customer(), device: $0.option("device"))
    },
    Verb("launch CUSTOMER [device=NAME]", "Start it, and deliver what is unfinished") {
      try .launch($0.customer(), device: $0.option("device"))
    },
    Verb("reinstall CUSTOMER [device=NAME]", "Install it afresh and start it") {
      try .reinstall($0.customer(), device: $0.option("device"))
    },
    Verb("restore CUSTOMER", "Restore purchases") { try .restore($0.customer()) },
    Verb("finish CUSTOMER [PRODUCT]", "Finish what is unfinished") {
      try .finish($0.customer(), $0.wordsLeft > 0 ? $0.product() : nil)
    },
    Verb("redeliver CUSTOMER PRODUCT [WHICH]", "Deliver a transaction once more") {
      try .redeliver($0.customer(), $0.product(), which: $0.transactionChoice())
    },
  ]

  static let controls: [Verb] = [
    Verb("storefront [CUSTOMER] CODE [during-purchase]", "Move to a storefront, such as DEU") {
      let duringPurchase = $0.flag("during-purchase")
      return try .storefront(
        $0.customer(ifMoreThan: 1), code: $0.storefront(), duringPurchase: duringPurchase)
    },
    Verb("locale [CUSTOMER] LOCALE", "Set the locale of names and prices") {
      try .locale($0.customer(ifMoreThan: 1), identifier: $0.word("a locale"))
    },
    Verb("payments [CUSTOMER] on|off", "Allow or forbid payments") {
      try .payments($0.customer(ifMoreThan: 1), isOn: $0.onOrOff())
    },
    Verb("dialogs on|off", "Show or skip the payment sheet") { try .dialogs(isOn: $0.onOrOff()) },
    Verb("inject-error CALL ERROR|off", "Make a call fail, as in: inject-error purchase network") {
      let codes = PaymentError.Code.known.map { ($0.rawValue, Optional($0)) } + [("off", nil)]
      return try .injectError(
        $0.choice("a call", SimulatedCall.allCases.map { ($0.rawValue, $0) }),
        $0.choice("an error", codes))
    },
    Verb("verify-receipt STATUS [COUNT]|normal", "Answer verifyReceipt with a status like 21005") {
      try $0.flag("normal")
        ? .normalVerifyReceipt : .failVerifyReceipt(status: $0.number(), calls: $0.count())
    },
    Verb("delete CUSTOMER PRODUCT [WHICH]", "Delete a purchase or a whole subscription") {
      try .delete($0.customer(), $0.product(), which: $0.transactionChoice())
    },
    Verb("clear", "Erase every history") { _ in .clear },
    Verb("reset", "Bring back the catalog's test conditions") { _ in .reset },
    Verb("wipe [seed=N]", "Make the store as new, with the same keys; only a seed repeats ids") {
      .wipe(seed: try $0.option("seed") { try $0.number() })
    },
    Verb("test-notification", "Send a TEST notification") { _ in .testNotification },
    Verb("rescind-consent CUSTOMER", "Have a guardian withdraw consent to the app") {
      try .rescindConsent($0.customer())
    },
  ]

  static let server: [Verb] = [
    Verb(
      forms: [
        ("webhook duplicate [COUNT]", "Send the next notification twice"),
        ("webhook delay N UNIT [COUNT]", "Send the next notification late, by at most a year"),
        ("webhook reorder [COUNT]", "Hold the next two notifications, then send them last first"),
        ("webhook drop [COUNT]", "Lose every attempt at the next notification (NO_RESPONSE)"),
        ("webhook at-once [COUNT]", "Send it, or the next COUNT together, on six connections"),
        ("webhook lose-reply [COUNT]", "Send it, but lose the reply, so that it is retried"),
        ("webhook unknown-fields [COUNT]", "Send it with fields that no library knows"),
        ("webhook resend [CUSTOMER] [id=UUID]", "Send the latest notification, or that one, again"),
        ("webhook normal", "Withdraw those faults, and send what is held"),
      ]
    ) { line in
      let resend: Parser = { line in
        let id = try line.option("id") { try $0.uuid() }
        return try .resendWebhook(line.customer(ifMoreThan: 0), id: id)
      }
      return try line.oneOf(
        "a thing to do to webhooks",
        [
          ("duplicate", { try .duplicateWebhooks(count: $0.count() ?? 1) }),
          ("delay", { try .delayWebhooks(by: $0.span(), count: $0.count() ?? 1) }),
          ("reorder", { try .reorderWebhooks(count: $0.count() ?? 2) }),
          ("drop", { try .dropWebhooks(count: $0.count() ?? 1) }),
          ("at-once", { try .webhooks(.atOnce, count: $0.count() ?? 1) }),
          ("lose-reply", { try .webhooks(.loseReply, count: $0.count() ?? 1) }),
          ("unknown-fields", { try .webhooks(.unknownFields, count: $0.count() ?? 1) }),
          ("resend", resend), ("normal", { _ in .normalWebhooks }),
        ])
    },
    Verb(
      forms: [
        (
          "api rate-limit [COUNT]",
          "Answer so many Server API calls, or all, with HTTP 429, 4290000"
        ),
        ("api error [COUNT]", "Answer them with HTTP 500, 5000000"),
        (
          "api retryable-error [COUNT]",
          "Answer them with the HTTP 500 that asks for a retry, 5000001"
        ),
        ("api account-not-found [COUNT]", "Answer them with the retryable 404, 4040002"),
        ("api app-not-found [COUNT]", "Answer them with the retryable 404, 4040004"),
        ("api original-not-found [COUNT]", "Answer them with the retryable 404, 4040006"),
        ("api normal", "Answer normally again"),
      ]
    ) { line in
      try line.oneOf(
        "a way for the API to answer",
        [
          ("rate-limit", { try .rateLimitAPI(calls: $0.count()) }),
          ("error", { try .failAPI(calls: $0.count()) }),
          ("retryable-error", { try .failAPI(calls: $0.count(), isRetryable: true) }),
          ("account-not-found", { try .failAPI(notFound: .account, calls: $0.count()) }),
          ("app-not-found", { try .failAPI(notFound: .app, calls: $0.count()) }),
          (
            "original-not-found",
            { try .failAPI(notFound: .originalTransaction, calls: $0.count()) }
          ),
          ("normal", { _ in .normalAPI }),
        ])
    },
    Verb("certificate revoke|normal", "Have OCSP say that the signing certificate is revoked") {
      try $0.choice(
        "revoke or normal", [("revoke", .revokeCertificate), ("normal", .normalCertificate)])
    },
  ]

  static let expectations: [Verb] = [
    Verb(
      forms: [
        ("expect CUSTOMER has|lacks PRODUCT", "Check access"),
        ("expect CUSTOMER status PRODUCT active|grace|retry|expired|revoked|none", "Check status"),
        ("expect CUSTOMER charged|refunded AMOUNT [CURRENCY]", "Check a total in one currency"),
        ("expect CUSTOMER unfinished N", "Check how many transactions are unfinished"),
      ]
    ) { line in
      let customer = try line.customer()
      func total(_ kind: Expectation.Total) -> Parser {
        { line in
          let (amount, currency) = try (line.money(), line.wordsLeft > 0 ? line.currency() : nil)
          return StoreAction(.expect(customer: customer, .total(kind, amount, currency: currency)))
        }
      }
      return try line.oneOf(
        "a check",
        [
          ("has", { try .expect(customer, has: $0.product()) }),
          ("lacks", { try .expect(customer, lacks: $0.product()) }),
          ("status", { try .expect(customer, $0.product(), status: $0.status()) }),
          ("charged", total(.charged)), ("refunded", total(.refunded)),
          ("unfinished", { try .expect(customer, unfinished: $0.number()) }),
        ])
    },
    Verb("expect-refusal ACTION", "Check that the store refuses an action") {
      try .expectRefusal(of: $0.action())
    },
  ]
}
