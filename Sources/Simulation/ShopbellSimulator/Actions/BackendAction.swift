/// What `shopbell check` sends to a backend, besides the store's own notifications. Any other
/// player only notes these.
package enum BackendAction: Sendable, Hashable {
  /// A reason why signed data must not be believed.
  package enum Flaw: String, CaseIterable, Sendable {
    case otherRoot = "other-root"
    /// A stranger's certificates, with the store's root after them.
    case splicedChain = "spliced-chain"
    case changedPayload = "changed-payload"
    case noSignature = "no-signature"
    /// A sound notification around a stranger's transaction.
    case badInner = "bad-inner"
    case otherApp = "other-app"
    case otherEnvironment = "other-environment"
    /// It names the environment in which Apple's libraries check no signature.
    case xcode
  }

  /// What a forgery tries to bring about.
  package enum Claim: String, CaseIterable, Sendable {
    /// A notification of a purchase that never took place.
    case purchase
    /// A notification that a true purchase was refunded.
    case refund
    /// A notification that a true purchase is the thief's.
    case theft
    /// An app's report of a purchase that never took place.
    case submit
  }

  /// What is unusual about a submission of a true purchase.
  package enum Manner: String, CaseIterable, Sendable {
    /// It comes on several connections, beside the notifications that are held.
    case atOnce = "at-once"
    /// Its unsigned `transactionId` is made up.
    case otherId = "other-id"
  }

  /// The user who claims what others have bought.
  package static let thief: String = "mallory"

  case newUser(String)
  /// The app's report of the customer's latest purchase of a product, as it was signed then. With
  /// no user, it comes from the customer's own.
  case submit(customer: String, product: String, user: String? = nil, manner: Manner? = nil)
  case forge(Flaw, Claim, customer: String, product: String)
  /// A sound notification of a type that the store never sends, which changes nothing.
  case notify(type: String, customer: String)

  var words: [String?] {
    switch self {
    case .newUser(let name): ["new-user", name]
    case .submit(let customer, let id, let user, let manner):
      ["submit", customer, id, user.map { "as=\($0)" }, manner?.rawValue]
    case .forge(let flaw, let claim, let customer, let id):
      ["forge", flaw.rawValue, claim.rawValue, customer, id]
    case .notify(let type, let customer): ["notify", type, customer]
    }
  }
}

extension StoreAction {
  package static func backend(_ action: BackendAction) -> StoreAction {
    StoreAction(.backend(action))
  }
}

extension Verb {
  static let backend: Verb = Verb(
    forms: [
      ("backend new-user CUSTOMER", "Post the customer's appAccountToken to --new-user"),
      (
        "backend submit CUSTOMER PRODUCT [as=CUSTOMER] [at-once|other-id]",
        "Post that purchase to --submit; on several connections, or beside a made-up id"
      ),
      (
        "backend forge FLAW purchase|refund|theft|submit CUSTOMER PRODUCT",
        "Send a claim that is false; a theft names another user. FLAW is "
          + BackendAction.Flaw.allCases.map(\.rawValue).joined(separator: "|")
      ),
      ("backend notify TYPE CUSTOMER", "Send a sound notification of any type, with no news in it"),
    ]
  ) { line in
    try line.oneOf(
      "a thing to send to a backend",
      [
        ("new-user", { .backend(.newUser(try $0.customer())) }),
        ("submit", { .backend(try $0.submission()) }), ("forge", { .backend(try $0.forgery()) }),
        ("notify", { try .backend(.notify(type: $0.word("a type"), customer: $0.customer())) }),
      ])
  }
}

extension ScenarioLine {
  fileprivate mutating func submission() throws -> BackendAction {
    try .submit(
      customer: customer(), product: product(), user: option("as") { try $0.customer() },
      manner: BackendAction.Manner.allCases.first { flag($0.rawValue) })
  }

  fileprivate mutating func forgery() throws -> BackendAction {
    try .forge(
      choice("a flaw", BackendAction.Flaw.allCases.map { ($0.rawValue, $0) }),
      choice("a claim", BackendAction.Claim.allCases.map { ($0.rawValue, $0) }),
      customer: customer(), product: product())
  }
}
