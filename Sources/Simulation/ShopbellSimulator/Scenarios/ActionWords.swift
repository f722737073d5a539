import Foundation
import ShopbellStore

// The printer: from an action to the words of its line. `Verb` reads them back.
// A nil word is an option that was not given.

extension ActionKind {
  var words: [String] {
    let words: [String?] =
      switch self {
      case .clock(let action): action.words
      case .store(let action): action.words
      case .condition(let customer, let action): action.words.about(customer)
      case .customer(let customer, let action): action.words.about(customer)
      case .subscription(let customer, let id, let action): action.words.about(customer, id)
      case .transaction(let customer, let id, let which, let action):
        action.words(which.word).about(customer, id)
      case .product(let id, let action): action.words.about(id)
      case .server(let action): action.words
      case .app(let action): ["app"] + action.words
      case .backend(let action): ["backend"] + action.words
      case .expect(let customer, let expectation): ["expect", customer] + expectation.words
      case .expectRefusal(let action): ["expect-refusal"] + action.kind.words
      }
    return words.compactMap { $0 }
  }
}

extension [String?] {
  /// Puts the subject between the verb and the rest.
  fileprivate func about(_ subject: String?...) -> [String?] { prefix(1) + subject + dropFirst() }
}

private func option(_ name: String, _ value: (some CustomStringConvertible)?) -> String? {
  value.map { "\(name)=\($0)" }
}

private func number(_ count: Int?, unless usual: Int? = nil) -> String? {
  count == usual ? nil : count.map(String.init)
}

extension ClockAction {
  fileprivate var words: [String?] {
    switch self {
    case .start(let date): ["start", date.iso8601Text]
    case .timeZone(let name): ["time-zone", name]
    case .advance(let span): ["advance"] + span.words
    case .advanceTo(let date): ["advance-to", date.iso8601Text]
    case .run(let length):
      ["run-clock"] + (length.map { ["\($0 / .seconds(1))", "seconds"] } ?? [])
    case .stop: ["stop-clock"]
    }
  }
}

extension WholeStoreAction {
  fileprivate var words: [String?] {
    switch self {
    case .grace(nil, _): ["grace", "off"]
    case .grace(let days, let paidOnly):
      ["grace", number(days), "days", paidOnly ? "paid-only" : nil]
    case .dialogs(let isOn): ["dialogs", isOn.word]
    case .injectError(let call, let code): ["inject-error", call.rawValue, code?.rawValue ?? "off"]
    case .verifyReceipt(let fault):
      ["verify-receipt", number(fault?.status) ?? "normal", number(fault?.calls)]
    case .wipe(let seed): ["wipe", option("seed", seed)]
    case .clear: ["clear"]
    case .reset: ["reset"]
    case .testNotification: ["test-notification"]
    }
  }
}

extension ConditionAction {
  fileprivate var words: [String?] {
    switch self {
    case .askToBuy(let isOn): ["ask-to-buy", isOn.word]
    case .payments(let isOn): ["payments", isOn.word]
    case .storefront(let code, let isDuring):
      ["storefront", code.uppercased(), isDuring ? "during-purchase" : nil]
    case .locale(let identifier): ["locale", identifier]
    case .interrupt: ["interrupt"]
    case .resolve: ["resolve"]
    case .failBilling: ["fail-billing"]
    case .fixBilling: ["fix-billing"]
    case .failNextExtension: ["fail-next-extension"]
    }
  }
}

extension Payment {
  var options: [String?] {
    [
      option("quantity", number(quantity, unless: 1)), option("token", appAccountToken?.word),
      option("offer", offerId),
    ]
  }
}

extension CustomerAction {
  fileprivate var words: [String?] {
    switch self {
    case .buy(let purchase):
      ["buy", purchase.productId] + purchase.payment.options + [
        option("device", purchase.device), option("date", purchase.date?.iso8601Text),
        purchase.renews ? nil : "no-renewal", purchase.finishes ? nil : "unfinished",
      ]
    case .redeem(let code, let id): ["redeem", code, option("product", id)]
    case .promote(let id, let device): ["promote", id, option("device", device)]
    case .approve(let id): ["approve", id]
    case .decline(let id): ["decline", id]
    case .share(let member): ["share", member]
    case .unshare(let member): ["unshare", member]
    case .quit(let device): ["quit", option("device", device)]
    case .launch(let device): ["launch", option("device", device)]
    case .reinstall(let device): ["reinstall", option("device", device)]
    case .finish(let id): ["finish", id]
    case .restore: ["restore"]
    case .cancelNextPurchase: ["cancel-next-purchase"]
    case .rescindConsent: ["rescind-consent"]
    }
  }
}

extension SubscriptionAction {
  fileprivate var words: [String?] {
    switch self {
    case .expire(.cancelled): ["expire"]
    case .expire(let intent): ["expire", intent == nil ? "no-intent" : "by-store"]
    case .extend(let days): ["extend", number(days), "days"]
    case .cancel: ["cancel"]
    case .resume: ["resume"]
    case .renew: ["renew"]
    case .reissue: ["reissue"]
    case .askConsent: ["ask-consent"]
    case .acceptPrice: ["accept-price"]
    case .declinePrice: ["decline-price"]
    }
  }
}

extension TransactionAction {
  fileprivate func words(_ which: String?) -> [String?] {
    switch self {
    case .requestRefund(let reason):
      [
        "request-refund", which,
        option("reason", reason == .unintendedPurchase ? nil : reason.word),
      ]
    case .refund(let percent, let reason):
      [
        "refund", which, option("percent", number(percent, unless: 100)),
        reason == .appIssue ? "app-issue" : nil,
      ]
    case .setToken(let token): ["set-token", token.word, which]
    case .declineRefund: ["decline-refund", which]
    case .reverseRefund: ["reverse-refund", which]
    case .redeliver: ["redeliver", which]
    case .delete: ["delete", which]
    }
  }
}

extension ProductAction {
  fileprivate var words: [String?] {
    switch self {
    case .price(let amount, let code): ["price", "\(amount)", option("storefront", code)]
    case .raisePrice(let amount, let code, let asks):
      ["raise-price", "\(amount)", option("storefront", code), option("consent", asks?.word)]
    case .extendAll(let days, let codes, let requestId):
      [
        "extend-all", number(days), "days",
        option("storefronts", codes.isEmpty ? nil : codes.joined(separator: ",")),
        option("request", requestId),
      ]
    case .withdraw: ["withdraw"]
    case .relist: ["relist"]
    }
  }
}

extension Expectation {
  fileprivate var words: [String?] {
    switch self {
    case .access(let id, let isExpected): [isExpected ? "has" : "lacks", id]
    case .status(let id, let state): ["status", id, state.word]
    case .total(let kind, let amount, let currency): [kind.rawValue, "\(amount)", currency]
    case .unfinished(let count): ["unfinished", number(count)]
    }
  }
}

extension ServerAction {
  fileprivate var words: [String?] {
    switch self {
    case .quirk(let quirk, let count): ["webhook", quirk.rawValue, number(count, unless: 1)]
    case .duplicate(let count): ["webhook", "duplicate", number(count, unless: 1)]
    case .drop(let count): ["webhook", "drop", number(count, unless: 1)]
    case .reorder(let count): ["webhook", "reorder", number(count, unless: 2)]
    case .delay(let span, let count):
      ["webhook", "delay"] + span.words + [number(count, unless: 1)]
    case .resend(let customer, let id): ["webhook", "resend", customer, option("id", id?.word)]
    case .normalWebhooks: ["webhook", "normal"]
    case .api(let fault, let calls): ["api", fault?.rawValue ?? "normal", number(calls)]
    case .certificate(let isRevoked): ["certificate", isRevoked ? "revoke" : "normal"]
    }
  }
}
