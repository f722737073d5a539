extension Attempt {
  static var all: [Attempt] { onEvents + onPurchases }

  private static var onEvents: [Attempt] {
    let owned = "center.observe(ItemAdded.self, owner: self) { total, event in"
    let unowned = "center.observe(ItemAdded.self) { [unowned total = self] event in"
    return [
      .right(1, "keeps a token", [owned: "token = " + unowned, "= 0": "= 0; var token: Any?"]),
      .wrong(1, "drops the token", misses: "adds up", [owned: "_ = " + unowned]),
      .wrong(1, "keeps only the last price", misses: "adds up", ["+=": "="]),
      .wrong(1, "uses another center", misses: "stranger", ["center.post": "EventCenter().post"]),

      .right(2, "calls it directly", [#"delegate.tell("didDelete") { $0"#: "do { delegate.value?"]),
      .wrong(2, "defaults to yes", misses: "no delegate", ["default: false": "default: true"]),
      .wrong(
        2, "tells after a no", misses: "left alone",
        ["{ return }": "{ return delegate.value?.didDelete(photo) ?? () }"]),
      .wrong(
        2, "deletes last", misses: "told after",
        ["photos.removeAll { $0 == photo }": "defer { photos.removeAll { $0 == photo } }"]),

      .wrong(3, "announces the full price", misses: "learn", ["(paid: paid)": "(paid: price)"]),
      .wrong(3, "defaults to the price", misses: "in full", ["default: 0": "default: price"]),

      .right(
        4, "captures weakly",
        [
          "= 0": "= 0; var token: Any?", "inbox.unread": "self?.unread",
          "center.observe(MailArrived.self, owner: self) { inbox, _":
            "token = center.observe(MailArrived.self) { [weak self] _",
        ]),
      .wrong(4, "captures the owner", misses: "closed inbox", ["inbox.unread": "self.unread"]),
      .wrong(
        4, "makes the policy immortal", misses: "exactly as long",
        [
          "private let policy": "nonisolated(unsafe) static let policy",
          "= policy": "= Self.policy",
        ]),
      .wrong(
        4, "changes the default", misses: "refuses 11",
        [
          "= policy": "= nil", "default: false": "default: true",
        ]),

      .wrong(5, "corrects 10 too", misses: "too loud", ["> 10": ">= 10"]),
      .wrong(
        5, "corrects once only", misses: "too loud",
        ["(VolumeChanged.self)": "(VolumeChanged.self, once: true)"]),
      .wrong(5, "keeps the oldest", misses: "slow reader", [".newest": ".oldest"]),
    ]
  }

  private static var onPurchases: [Attempt] {
    [
      .right(
        6, "asks the purse afterwards",
        [
          "try purse": "try? purse",
          "        queue.finish(transaction)":
            "if purse.hasCredited(id) { queue.finish(transaction) }",
        ]),
      .wrong(6, "swallows the error", misses: "disk is full", ["try purse": "try? purse"]),
      .wrong(6, "forgets duplicates", misses: "count once", ["!purse.hasCredited(id)": "true"]),
      .wrong(
        6, "skips duplicates unfinished", misses: "left in the queue",
        [
          "do {": "if purse.hasCredited(id) { continue }; do {"
        ]),
      .wrong(
        6, "uses the queue's id", misses: "Three purchases",
        [
          "signed.unverifiedPayload.transactionId": "String(transaction.id)"
        ]),

      .right(7, "verifies the text", ["verify(signed)": "verify(TransactionInfo.self, jws: jws)"]),
      .wrong(7, "trusts no root", misses: "3 units", ["[storeRoot]": "[]"]),
      .wrong(
        7, "believes the app's name", misses: "another app",
        [
          "bundleId: bundleId": #"bundleId: signed.unverifiedPayload.bundleId ?? """#
        ]),
      .wrong(7, "ignores the product", misses: "another product", [#"== "coins""#: #"!= """#]),

      .right(
        8, "asks the shop again",
        ["await shop.sell() ?": "await shop.sell() && shop.isSubscribed ?"]),
      .wrong(8, "shows no paywall", misses: "A buyer", ["screens.show(.paywall)": ""]),
      .wrong(8, "captures the owner", misses: "is freed", ["coordinator.screens": "self.screens"]),
    ]
  }
}
