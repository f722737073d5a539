import ShopbellStore

/// What happens to an app, or what its user does. Whoever runs the app plays these. A store with no
/// app makes the sale that a purchase led to, and only notes the rest.
package enum AppAction: Sendable, Hashable {
  /// A moment at which an app can be made to crash.
  package enum CrashPoint: String, CaseIterable, Sendable, Codable {
    case afterCharge = "after-charge"
    case beforeSave = "before-save"
    case afterSave = "after-save"
    case beforeFinish = "before-finish"
    case afterFinish = "after-finish"
  }

  /// What becomes of the requests that an app sends to a server.
  package enum Network: String, CaseIterable, Sendable {
    case normal, slow, down
    case serverError = "server-error"
    case loseReplies = "lose-replies"
  }

  /// The customer whose device the app runs on.
  package static let customer: String = "alice"

  /// A tap on the buy button, and what the store then sold, if anything.
  case buy(String, sale: Payment?)
  /// A tap on the buy button that stops at the payment sheet. The next `buy` confirms it.
  case openSheet(String)
  /// The user is 1 or 2.
  case signIn(user: Int)
  /// The crash comes the `count`th time that the app passes the point.
  case crash(CrashPoint, count: Int)
  case network(Network)
  /// The seed that orders the app's tasks. With 0 they run as they were started.
  case order(Int)
  /// The name is a product's id or a feature's.
  case expectAccess(String, isExpected: Bool)
  case expectUnits(String, Int)
  case restore, quit, launch, reinstall, foreground
  case failStorage, fixStorage, duplicate, echoResult, holdDeliveries, deliverNewestFirst

  fileprivate static let plainWords: [(String, AppAction)] = [
    ("restore", .restore), ("quit", .quit), ("launch", .launch), ("reinstall", .reinstall),
    ("foreground", .foreground), ("fail-storage", .failStorage), ("fix-storage", .fixStorage),
    ("duplicate", .duplicate), ("echo-result", .echoResult), ("hold-deliveries", .holdDeliveries),
    ("deliver-newest-first", .deliverNewestFirst),
  ]

  var words: [String?] {
    switch self {
    case .buy(let id, nil): ["buy", id, "no-sale"]
    case .buy(let id, let sale?):
      ["buy", id, sale.productId == id ? nil : "sold=\(sale.productId)"] + sale.options
    case .openSheet(let id): ["open-sheet", id]
    case .signIn(let user): ["sign-in", "\(user)"]
    case .crash(let point, let count): ["crash", point.rawValue, count == 1 ? nil : "\(count)"]
    case .network(let network): ["network", network.rawValue]
    case .order(let seed): ["order", "\(seed)"]
    case .expectAccess(let name, let isExpected): ["expect", isExpected ? "has" : "lacks", name]
    case .expectUnits(let id, let count): ["expect", "units", id, "\(count)"]
    default: [Self.plainWords.first { $0.1 == self }?.0]
    }
  }
}

extension StoreAction {
  package static func app(_ step: AppAction) -> StoreAction { StoreAction(.app(step)) }
}

extension Verb {
  static let app: Verb = Verb(
    forms: [
      (
        "app buy PRODUCT [no-sale | [sold=PRODUCT] [quantity=N] [token=UUID] [offer=ID]]",
        "Tap the buy button; the options tell a store with no app what was sold"
      ),
      ("app open-sheet PRODUCT", "Tap it, and wait at the payment sheet until the next app buy"),
      ("app restore|quit|launch|reinstall|foreground", "Do that in or to the app"),
      ("app sign-in 1|2", "Sign in as one of two users"),
      (
        "app crash after-charge|before-save|after-save|before-finish|after-finish [N]",
        "Crash the next time, or the Nth, that the app gets there"
      ),
      ("app fail-storage|fix-storage", "Make writes fail, or work again; UserDefaults never fails"),
      ("app network normal|slow|down|server-error|lose-replies", "Disturb the app's requests"),
      ("app duplicate", "Deliver the last transaction again"),
      ("app echo-result", "Deliver the next purchase as its result and as an update, at once"),
      ("app hold-deliveries|deliver-newest-first", "Hold updates back, or release them"),
      ("app order N", "Run the app's tasks in the order that this seed gives"),
      ("app expect has|lacks NAME | units PRODUCT N", "Check what the app has granted"),
    ]
  ) { StoreAction(.app(try $0.appAction())) }
}

extension ScenarioLine {
  fileprivate mutating func appAction() throws -> AppAction {
    let verbs = ["buy", "open-sheet", "sign-in", "crash", "network", "order", "expect"]
    let known = verbs + AppAction.plainWords.map(\.0)
    let verb = try choice("a step of an app", known.map { ($0, $0) })
    if let plain = AppAction.plainWords.first(where: { $0.0 == verb }) { return plain.1 }
    switch verb {
    case "open-sheet": return .openSheet(try product())
    case "sign-in": return .signIn(user: try choice("a user", [("1", 1), ("2", 2)]))
    case "crash": return try crash()
    case "network":
      return .network(try choice("a network", AppAction.Network.allCases.map { ($0.rawValue, $0) }))
    case "order": return .order(try number())
    case "expect":
      let kind = try choice("has, lacks or units", ["has", "lacks", "units"].map { ($0, $0) })
      return kind == "units"
        ? .expectUnits(try product(), try number())
        : .expectAccess(try word("a product or feature"), isExpected: kind == "has")
    default:
      let id = try product()
      if flag("no-sale") { return .buy(id, sale: nil) }
      return .buy(id, sale: try payment(for: option("sold") { try $0.product() } ?? id))
    }
  }

  private mutating func crash() throws -> AppAction {
    let point = try choice("a crash point", AppAction.CrashPoint.allCases.map { ($0.rawValue, $0) })
    guard case let count = try count() ?? 1, count > 0 else {
      throw Mistake("count from 1, which is the next time that the app gets there")
    }
    return .crash(point, count: count)
  }
}
