import Foundation
import ShopbellTesting
import Testing
import WallpaperPurchases

/// The seeds of the long runs. Set `SHOPBELL_SEEDS` for more.
let longRun = 0..<(ProcessInfo.processInfo.environment["SHOPBELL_SEEDS"].flatMap(Int.init) ?? 300)

/// Every app here awaits all its work in `settle()`, so none gets any patience.
func firstFault(
  in catalog: Catalog = catalog,
  _ launch: @escaping @Sendable (AppLaunch) async throws -> some AppDriver
)
  async throws -> FaultReport?
{
  var search = FaultSearch(catalog: catalog, launch: launch)
  (search.seeds, search.patience) = (longRun, .zero)
  return try await search.run()
}

@Suite struct CorrectAppsTests {
  @Test func entitlementsHaveNoFault() async throws {
    #expect(try await firstFault { EntitlementsApp($0) } == nil)
  }

  @Test func entitlementsWithUsersHaveNoFault() async throws {
    #expect(try await firstFault { EntitlementsAppWithUsers($0) } == nil)
  }

  @Test func theHandWrittenAppWithoutABugHasNoFault() async throws {
    #expect(try await firstFault { HandWrittenApp($0, bug: nil) } == nil)
  }

  @Test func theDemosPurchaseCodeHasNoFault() async throws {
    let catalog = try StoreKitFile.catalog()
    #expect(try await firstFault(in: catalog) { try await WallpaperApp($0) } == nil)
  }
}
