extension Attempt {
  static var all: [Attempt] { given + onEvents + onPurchases + onState }

  private static var given: [Attempt] {
    let missed = [
      "stranger", "cat stays", "posts no question", "closed inbox", "display", "disk is full",
      "forger", "A buyer", "word count",
    ]
    return zip(1..., missed).flatMap {
      [.starter($0, misses: $1), .right($0, "is the solution", [:])]
    }
  }

  private static var onEvents: [Attempt] {
    let owned = "center.observe(ItemAdded.self, owner: self) { total, event in"
    let unowned = "center.observe(ItemAdded.self) { [unowned total = self] event in"
    return [
      .right(1, "keeps a token", [owned: "token = " + unowned, "= 0": "= 0; var token: Any?"]),
      .wrong(1, "drops the token", misses: "adds up", [owned: "_ = " + unowned]),
      .wrong(
        1, "shares one sum", misses: "Two totals",
        [
          "private(set) var sum: Int = 0": "static var all = 0; var sum: Int { Self.all }",
          "total.sum +=": "RunningTotal.all +=", "center.observe": "Self.all = 0; center.observe",
        ]),
      .wrong(1, "uses another center", misses: "stranger", ["center.post": "EventCenter().post"]),

      .right(2, "calls it directly", [#"delegate.tell("didDelete") { $0"#: "do { delegate.value?"]),
      .wrong(2, "defaults to yes", misses: "no delegate", ["default: false": "default: true"]),
      .wrong(
        2, "tells after a no", misses: "left alone",
        ["{ return }": "{ return delegate.value?.didDelete(photo) ?? () }"]),
      .wrong(
        2, "deletes last", misses: "told after",
        ["photos.removeAll { $0 == photo }": "defer { photos.removeAll { $0 == photo } }"]),
      .wrong(
        2, "deletes the last", misses: "beach go", ["removeAll { $0 == photo }": "removeLast()"]),

      .wrong(
        3, "still posts the question", misses: "posts no question",
        ["let paid =": "struct Wanted: MainActorEvent {}; center.post(Wanted()); let paid ="]),
      .wrong(
        3, "still tells the manager", misses: "no news",
        [
          "AnyObject {": "AnyObject { func didSell(paid: Int)",
          "return paid": "manager.value?.didSell(paid: paid); return paid",
        ]),
      .wrong(3, "announces the full price", misses: "learn", ["(paid: paid)": "(paid: price)"]),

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
        4, "decides by itself", misses: "taken away",
        [#"delegate.ask("allows""#: #"megabytes <= 10 || delegate.ask("allows""#]),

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
      .wrong(
        6, "remembers in memory", misses: "count once",
        [
          "private let purse: Purse": "let purse: Purse; static let seen = Recorder<String>()",
          "!purse.hasCredited(id)": "!Self.seen.values.contains(id)",
          "for: id) }": "for: id); Self.seen.add(id) }",
        ]),
      .wrong(
        6, "takes only the first", misses: "together",
        ["in transactions": "in transactions.prefix(1)"]),
      .wrong(
        6, "returns after a duplicate", misses: "saved before",
        ["do {": "if purse.hasCredited(id) { return queue.finish(transaction) }; do {"]),
      .wrong(6, "returns after a failure", misses: "cancelled", ["{ continue }": "{ return }"]),
      .wrong(
        6, "skips duplicates unfinished", misses: "count once",
        [
          "do {": "if purse.hasCredited(id) { continue }; do {"
        ]),
      .wrong(
        6, "uses the queue's id", misses: "Three purchases",
        [
          "signed.unverifiedPayload.transactionId": "String(transaction.id)"
        ]),

      .right(
        7, "is a struct that mutates",
        ["final class": "struct", "func coins": "mutating func coins"]),
      .wrong(7, "pays for a replay", misses: "each pay once", [").inserted": ").inserted || true"]),
      .wrong(7, "remembers the text", misses: "signed anew", ["transaction.transactionId": "jws"]),
      .wrong(
        7, "remembers before verifying", misses: "use up",
        [
          "paidIds.insert(transaction.transactionId).inserted": "true",
          "let transaction =":
            "paidIds.insert(signed.unverifiedPayload.transactionId).inserted, let transaction =",
        ]),
      .wrong(7, "ignores the product", misses: "another product", [#"== "coins""#: #"!= """#]),

      .right(
        8, "asks the shop again",
        ["await shop.sell() ?": "await shop.sell() && shop.isSubscribed ?"]),
      .wrong(8, "listens once", misses: "Each time", ["owner: self": "owner: self, once: true"]),
      .wrong(8, "shows no paywall", misses: "A buyer", ["screens.show(.paywall)": ""]),
      .wrong(8, "captures the owner", misses: "is freed", ["coordinator.screens": "self.screens"]),
    ]
  }

  private static var onState: [Attempt] {
    [
      .right(9, "lets the latest win", ["(owner: self)": "(owner: self, policy: .latestWins)"]),
      .wrong(9, "saves on opening", misses: "Opening", [".dropFirst()": ""]),
      .wrong(
        9, "drops the latest", misses: "written last",
        ["(owner: self)": "(owner: self, policy: .inOrder(buffering: .oldest(1)))"]),
      .wrong(9, "throttles", misses: "burst", ["debounce": "throttle"]),
      .wrong(
        9, "compares key with key", misses: "slip",
        [".removeDuplicates()": "", ".dropFirst()": ".dropFirst().removeDuplicates()"]),
      .wrong(
        9, "starts its own tasks", misses: "slow one",
        ["observeAsync": "observe", "try await save(text)": "Task { try await save(text) }"]),
    ]
  }
}
