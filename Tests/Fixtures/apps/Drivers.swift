import Foundation
import ShopbellAppCheck

/// Runs the app that `SAMPLE_APP` names, so that all of them are compiled once.
@main enum ChosenApp {
  @MainActor static func main() {
    let drivers: [String: any AppUnderTest.Type] = [
      "arcade": ArcadeDriver.self, "gazette": GazetteDriver.self, "notes": NotesDriver.self,
      "radio": RadioDriver.self, "trails": TrailsDriver.self, "weather": WeatherDriver.self,
    ]
    guard let driver = drivers[ProcessInfo.processInfo.environment["SAMPLE_APP"] ?? ""] else {
      fatalError("set SAMPLE_APP to one of \(drivers.keys.sorted())")
    }
    driver.main()
  }
}

struct NotesDriver: AppUnderTest {
  static let terms: AppTerms = AppTerms(
    productIds: NotesStore.productIds, features: ["pro": NotesStore.productIds])

  private let store = NotesStore.shared

  func buy(_ productId: String) async throws { try await store.buy(productId) }
  func restore() async throws { try await store.restore() }
  func granted() -> Granted { Granted(access: store.isPro ? ["pro"] : []) }
}

struct TrailsDriver: AppUnderTest {
  static let terms: AppTerms = AppTerms(
    productIds: ["coins", "pass", "unlock"], passDays: ["pass": 30])

  private let shop = TrailsShop.shared

  init() async { await shop.start() }

  func buy(_ productId: String) async throws { try await shop.buy(productId) }
  func restore() async throws { try await shop.restore() }
  func enterForeground() async { await shop.catchUp() }

  func buy(_ productId: String, quantity: Int) async throws {
    try await shop.buy(productId, quantity: quantity)
  }

  func granted() async -> Granted {
    var granted = Granted(units: ["coins": await shop.coinPacks])
    if await shop.hasPass { granted.access.insert("pass") }
    if await shop.isUnlocked { granted.access.insert("unlock") }
    return granted
  }
}

struct GazetteDriver: AppUnderTest {
  static let terms: AppTerms = AppTerms(
    productIds: GazetteModel.groups.values.flatMap { $0 }.sorted(), promoted: ["news.monthly"])

  private let model = GazetteModel()

  func buy(_ productId: String) async throws { try await model.subscribe(to: productId) }
  func restore() async throws { try await model.restore() }
  func enterForeground() async { await model.refresh() }
  func granted() -> Granted { Granted(access: model.activePlans) }

  func showsIntroOffer(for productId: String) async throws -> Bool {
    try await model.offersTrial(of: productId)
  }
}

struct RadioDriver: AppUnderTest {
  static let terms: AppTerms = AppTerms(productIds: RadioPurchases.productIds.sorted())

  private let purchases = RadioPurchases.shared

  init() { purchases.start() }

  func buy(_ productId: String) async {
    await withCheckedContinuation { done in purchases.buy(productId) { done.resume() } }
  }

  func restore() async {
    await withCheckedContinuation { done in purchases.restore { done.resume() } }
  }

  func granted() -> Granted { Granted(access: purchases.unlocked) }
}

struct ArcadeDriver: AppUnderTest {
  static let terms: AppTerms = AppTerms(productIds: ["coins", "unlock"])

  private static let credits = ServerState<[ArcadeBilling.Credit]>(wrappedValue: [], "credits")
  private let billing = ArcadeBilling(user: Self.user)

  static func respond(to request: URLRequest) throws -> ServerReply {
    let credit = try JSONDecoder().decode(
      ArcadeBilling.Credit.self, from: request.httpBody ?? Data())
    if !credits.wrappedValue.contains(where: { $0.key == credit.key }) {
      credits.wrappedValue.append(credit)
    }
    return ServerReply()
  }

  func buy(_ productId: String) async throws { try await billing.buy(productId) }
  func restore() async throws { try await billing.restore() }
  func enterForeground() async { await billing.resume() }
  func signIn(_ user: UUID) { billing.signIn(user) }

  func granted() -> Granted {
    let packs = Self.credits.wrappedValue.filter { $0.user == billing.user }.map(\.packs)
    return Granted(
      access: billing.isUnlocked ? ["unlock"] : [], units: ["coins": packs.reduce(0, +)])
  }
}

struct WeatherDriver: AppUnderTest {
  static let terms: AppTerms = AppTerms(
    productIds: WeatherPremium.plans + ["coins"], features: ["premium": WeatherPremium.plans],
    tips: ["coins"])

  private let premium = WeatherPremium.shared

  func buy(_ productId: String) async throws { try await premium.buy(productId) }
  func restore() async throws { try await premium.restore() }
  func granted() -> Granted { Granted(access: premium.isPremium ? ["premium"] : []) }
}
