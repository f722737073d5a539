/// One word of the scenario vocabulary: how it is written, and how its line becomes an action.
struct Verb: Sendable {
  typealias Parser = @Sendable (inout ScenarioLine) throws -> StoreAction

  static let topics: [(title: String, verbs: [Verb])] = [
    ("Time", time), ("Purchases", purchases), ("Subscriptions", subscriptions), ("Prices", prices),
    ("Refunds", refunds), ("Devices", devices), ("Test controls", controls),
    ("Webhooks and the Server API, under shopbell serve", server),
    ("An app's own steps, under check-app or the fault search", [.app]),
    ("What a backend is sent, under check", [.backend]), ("Checks", expectations),
  ]

  static let byName: [String: Verb] = Dictionary(
    uniqueKeysWithValues: topics.flatMap(\.verbs).map { ($0.name, $0) })

  let forms: [(usage: String, help: String)]
  let parse: Parser

  var name: String { String(forms[0].usage.prefix { $0 != " " }) }

  init(forms: [(usage: String, help: String)], parse: @escaping Parser) {
    self.forms = forms
    self.parse = parse
  }

  init(_ usage: String, _ help: String, parse: @escaping Parser) {
    self.init(forms: [(usage, help)], parse: parse)
  }

  init(_ name: String, condition action: ConditionAction, _ help: String) {
    self.init("\(name) [CUSTOMER]", help) {
      try StoreAction(.condition(customer: $0.customer(ifMoreThan: 0), action))
    }
  }

  init(_ name: String, subscription action: SubscriptionAction, _ help: String) {
    self.init("\(name) CUSTOMER PRODUCT", help) {
      try StoreAction(.subscription(customer: $0.customer(), product: $0.product(), action))
    }
  }
}
