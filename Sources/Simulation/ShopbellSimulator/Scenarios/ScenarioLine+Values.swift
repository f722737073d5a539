import Foundation
import ShopbellStore
import TextKit

/// The kinds of value that verbs take.
extension ScenarioLine {
  mutating func customer() throws -> String {
    let name = try word("a customer")
    try Name.check(name, of: "customer")
    return name
  }

  /// A customer who may be left out, which shows in how many words remain.
  mutating func customer(ifMoreThan count: Int) throws -> String? {
    wordsLeft > count ? try customer() : nil
  }

  mutating func product() throws -> String {
    let id = try word("a product")
    guard catalog[id] != nil else { throw Mistake(catalog.complaint(aboutUnknown: id)) }
    return id
  }

  mutating func offer(of productId: String) throws -> String {
    let offers = catalog[productId]?.offers.map(\.terms).filter { $0.type != .code } ?? []
    let (id, known) = (try word("an offer"), offers.compactMap(\.id))
    guard known.contains(id) else { throw mistake(id, isNot: "an offer of \(productId)", known) }
    return id
  }

  mutating func code() throws -> String {
    let codes = catalog.products.flatMap(\.offers).map(\.terms).filter { $0.type == .code }
    let (code, known) = (try word("a code"), codes.compactMap(\.id))
    guard known.contains(where: { $0.lowercased() == code.lowercased() }) else {
      throw mistake(code, isNot: "an offer code", known)
    }
    return code
  }

  mutating func storefront() throws -> String {
    try StorefrontInfo.checked(code: word("a storefront"))
  }

  mutating func number() throws -> Int {
    try value("a whole number") { Int($0).flatMap { $0 >= 0 ? $0 : nil } }
  }

  /// A count that may be left out.
  mutating func count() throws -> Int? { wordsLeft > 0 ? try number() : nil }

  mutating func currency() throws -> String {
    let known = Set(StorefrontInfo.known.map(\.currency)).sorted()
    return try choice("a currency", known.map { ($0, $0) })
  }

  mutating func money() throws -> Money {
    try value("an amount such as 4.99", Money.init(parsing:))
  }

  mutating func date() throws -> Date {
    try value("a date such as 2027-01-31T10:00:00Z", Date.init(iso8601Text:))
  }

  mutating func uuid() throws -> UUID { try value("a UUID", UUID.init(uuidString:)) }

  mutating func onOrOff() throws -> Bool {
    try choice("on or off", [("on", true), ("off", false)])
  }

  mutating func status() throws -> SubscriptionState? {
    try choice("a status", SubscriptionState?.words)
  }

  mutating func span() throws -> TimeSpan { TimeSpan(count: try number(), unit: try unit()) }

  mutating func days(allowing check: (Int) throws -> Void) throws -> Int {
    let span = try span()
    guard span.unit == .day else { throw Mistake("give the length in days") }
    try check(span.count)
    return span.count
  }

  mutating func duration() throws -> Duration {
    let count = try value("a number from 0.01 to 1000000") {
      Double($0).flatMap { (0.01...1e6).contains($0) ? $0 : nil }
    }
    return .seconds(count * (try unit()).shortestLength)
  }

  mutating func transactionChoice() throws -> TransactionChoice {
    try option("nth") { try .nth($0.number()) } ?? option("id").map(TransactionChoice.id) ?? .latest
  }

  mutating func payment(for productId: String) throws -> Payment {
    try Payment(
      productId: productId, quantity: option("quantity") { try $0.number() } ?? 1,
      appAccountToken: option("token") { try $0.uuid() },
      offerId: option("offer") { try $0.offer(of: productId) })
  }

  /// One of a fixed set of words, in any case.
  mutating func choice<Value>(_ what: String, _ choices: [(String, Value)]) throws -> Value {
    let (word, known) = (try word(what), choices.map(\.0))
    if let match = choices.first(where: { $0.0.lowercased() == word.lowercased() }) {
      return match.1
    }
    throw mistake(word, isNot: what, known)
  }

  /// Reads a word that says how to read the rest.
  mutating func oneOf(_ what: String, _ parsers: [(String, Verb.Parser)]) throws -> StoreAction {
    try choice(what, parsers)(&self)
  }

  private func mistake(_ word: String, isNot what: String, _ known: [String]) -> Mistake {
    let list = known.isEmpty ? "there is none" : "choose from \(known.joined(separator: ", "))"
    let hint = nearest(to: word, in: known).map { "did you mean \($0.quoted)?" }
    return Mistake("\(word.quoted) is not \(what); \(hint ?? list.terminalSafe)")
  }

  private mutating func unit() throws -> TimeSpan.Unit {
    let units = TimeSpan.Unit.allCases
    return try choice("a unit", units.flatMap { [($0.rawValue + "s", $0), ($0.rawValue, $0)] })
  }

  private mutating func value<Value>(_ what: String, _ parse: (String) -> Value?) throws -> Value {
    let word = try word(what)
    guard let value = parse(word) else { throw Mistake("\(word.quoted) is not \(what)") }
    return value
  }
}

extension Bool {
  var word: String { self ? "on" : "off" }
}

extension UUID {
  var word: String { uuidString.lowercased() }
}

extension ConsumptionRequestReason {
  var word: String { String(rawValue.lowercased().map { $0 == "_" ? "-" : $0 }) }
}

extension SubscriptionState? {
  static let words: [(word: String, value: SubscriptionState?)] = [
    ("active", .active), ("expired", .expired), ("retry", .billingRetry), ("grace", .gracePeriod),
    ("revoked", .revoked), ("none", nil),
  ]

  var word: String { Self.words.first { $0.value == self }?.word ?? "unknown" }
}
