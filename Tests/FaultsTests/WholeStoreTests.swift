import ShopbellTesting
import Synchronization
import Testing

private func wide(_ launch: @escaping @Sendable (AppLaunch) -> some AppDriver) -> FaultSearch {
  var search = FaultSearch(catalog: catalog, launch: launch)
  (search.coversWholeStore, search.patience, search.seeds) = (true, .zero, 0..<longRun.count / 3)
  return search
}

/// Unlocks whatever it is handed, whoever signed it.
private final class TrustingApp: AppDriver {
  private let backend: any StoreBackend
  private let disk: SimulatedDisk

  init(_ launch: AppLaunch) { (backend, disk) = (launch.backend, launch.disk) }

  func buy(_ id: String) async throws {
    let outcome = try await backend.purchase(Payment(productId: id)) { _ in true }
    guard case .purchased(let signed) = outcome else { return }
    try disk.write(Set([id]), to: "owned")
    try await backend.finish(transactionId: signed.unverifiedPayload.transactionId)
  }

  func restore() {}
  func granted() -> Granted { Granted(access: disk.read("owned") ?? []) }
}

private final class Shop: Sendable {
  static let shared = Shop()
  let owned = Mutex<Set<String>>([])
}

private struct SingletonApp: AppDriver {
  let shop = Shop.shared

  func buy(_ id: String) { shop.owned.withLock { _ = $0.insert(id) } }
  func restore() {}
  func granted() -> Granted { Granted(access: shop.owned.withLock { $0 }) }
}

@Suite struct WholeStoreTests {
  @Test func entitlementsHaveNoFault() async throws {
    var search = wide { EntitlementsApp($0) }
    search.terms.passDays = ["pass": 30]
    try await search.expectNoFault()
    try await wide { EntitlementsAppWithUsers($0) }.expectNoFault()
  }

  @Test func aPassThatOutlastsItsTermsIsAFault() async throws {
    var search = wide { EntitlementsApp($0) }
    search.terms = AppTerms(productIds: ["pass"], passDays: ["pass": 7])
    #expect(try await search.run()?.rule == .noUnpaidAccess)
  }

  @Test func grantingWhatIsUnverifiedIsAFault() async throws {
    let forged = "inject-error verification invalid-signature\napp buy unlock"
    #expect(try await wide { TrustingApp($0) }.replay(forged)?.rule == .nothingUnverifiedGranted)
    #expect(try await wide { TrustingApp($0) }.replay("app buy unlock") == nil)
  }

  @Test func aTipNeedGrantNothing() async throws {
    var search = wide { TrustingApp($0) }
    #expect(try await search.replay("app buy coins") != nil)
    search.terms.tips = ["coins"]
    #expect(try await search.replay("app buy coins") == nil)
  }

  @Test(arguments: [
    AppTerms(tips: ["gems"]), AppTerms(passDays: ["coins": 3]), AppTerms(passDays: ["pass": 0]),
  ])
  func termsThatDoNotFitTheCatalogAreRefused(terms: AppTerms) async {
    var search = wide { TrustingApp($0) }
    search.terms = terms
    await #expect(throws: FaultSearchError.self) { try await search.run() }
  }

  @Test func aSingletonIsNamedWithItsRemedy() async throws {
    var search = FaultSearch(catalog: catalog) { _ in SingletonApp() }
    (search.patience, search.productIds) = (.zero, ["unlock"])
    let fault = try #require(try await search.run())
    #expect(
      fault.description.contains("Shop keeps state") && fault.description.contains("check-app"))
  }
}
