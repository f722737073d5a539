import Foundation
import ShopbellEvents
import ShopbellFaults
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

/// All that the sequences of one check share: the driver, its idle processes, and the settings.
final class AppWorld: Sendable {
  /// What the launches have been seen to do.
  struct Behavior {
    var verifiesTransactions: Bool = false
    var readsReceipt: Bool = false
    var makesRequests: Bool = false
    /// Which of Apple's two `verifyReceipt` addresses it has called.
    var receiptAddresses: Set<StoreEnvironment> = []
    var notices: Set<String> = []
  }

  let catalog: Catalog
  let server: LoopbackServer?
  let behavior: Locked<Behavior> = Locked(Behavior())

  private let executable: URL
  private let bundleId: String
  private let idle = Locked<[LauncherProcess]>([])
  private let signer = Locked<StoreSigner?>(nil)

  /// The catalog's own test conditions are left out, because the search sets and lifts each itself.
  init(executable: URL, catalog: Catalog, bundleId: String, server: LoopbackServer?) {
    var catalog = catalog
    catalog.settings = CatalogSettings(
      storefront: catalog.settings.storefront, locale: catalog.settings.locale)
    (self.executable, self.catalog) = (executable, catalog)
    (self.bundleId, self.server) = (bundleId, server)
  }

  var isSigned: Bool { signer.withLock { $0 != nil } }

  /// From now on, the receipt and each JWS are really signed.
  func startSigning() throws {
    signer.exchange(try StoreSigner())
    idle.exchange([])
  }

  /// A real server remembers earlier sequences and runs, so there ids must not come again.
  func idSeed() -> Int { server == nil ? 0 : .random(in: 1...999_999) }

  func makeStore() throws -> StoreSimulator {
    try StoreSimulator(
      catalog: catalog, bundleId: bundleId, seed: idSeed(), signer: signer.withLock { $0 })
  }

  func borrowLauncher() throws -> LauncherProcess {
    let launcher = try idle.withLock { $0.popLast() } ?? startLauncher()
    try launcher.folder.eraseDevice()
    return launcher
  }

  private func startLauncher() throws -> LauncherProcess {
    var environment = ProcessInfo.processInfo.environment
    environment["TZ"] = environment["TZ"] ?? "UTC"
    environment["SWIFT_DETERMINISTIC_HASHING"] = "1"
    environment["SWIFT_BACKTRACE"] = "enable=no"
    // Symbols that are bound before the fork are not bound again in each launch.
    environment["LD_BIND_NOW"] = "1"
    environment[LaunchVariable.version.rawValue] = LaunchVariable.currentVersion
    environment[LaunchVariable.rootCertificate.rawValue] = signer.withLock {
      $0?.rootCertificate.base64EncodedString()
    }
    return try LauncherProcess(executable: executable, environment: environment)
  }

  func giveBack(_ launcher: LauncherProcess) {
    launcher.endLaunch()
    idle.withLock { $0.append(launcher) }
  }

  func close() { idle.exchange([]) }
}
