import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellSimulator

enum CheckAppCommand {
  private static let defaultSequences: Int = 500

  static let command: Command = Command(
    name: "check-app",
    summary: "Search an app's purchase code, as it is, for the bugs that cost money.",
    operands: [
      .repeated("FILE", "The app's Swift files or folders and a driver, or a built driver")
    ],
    options: [
      .value("catalog", "FILE", "The .storekit file to sell from (required)"),
      .value("product", "ID", "The app sells only these", repeatable: true),
      .value("replay", "SCENARIO", "Play this file in place of the search", repeatable: true),
      .value(
        "sequences", "N", "Random sequences after the fixed cases (default \(defaultSequences))"),
      .value("steps", "N", "How many steps each has (default 20)"),
      .value("first-seed", "N", "The seed of the first sequence (default 1)"),
      .value("shard", "K/N", "Play only the Kth of N equal parts"),
      .flag("json", "Print the report as JSON"),
      .value("junit", "FILE", "Also write the report here, as JUnit XML"),
      .value(
        "out", "DIR", "Where faults' scenarios and traces go (default \(FaultFolder.defaultPath))"),
      .value("server", "URL", "Send the app's requests to this loopback server"),
      .flag("sign", "Really sign each JWS, even if the app does not seem to read one"),
      .value("bundle-id", "ID", "The app's bundle id (default \(StoreSimulator.defaultBundleId))"),
    ] + CompilerSettings.options,
    examples: ["shopbell check-app Store/*.swift Driver.swift --catalog Products.storekit"],
    details: CheckAppHelp.details
  ) { call in
    let catalog = try call.serverCatalog()
    let count = try call.integer("sequences", in: 0...1_000_000) ?? defaultSequences
    let firstSeed = try call.integer("first-seed", in: 0...1_000_000_000) ?? 1
    let stepCount = try call.integer("steps", in: 1...AppSearch.stepLimit) ?? 20
    let productIds = call.has("product") ? call.values("product") : nil
    _ = try catalog.searchableProducts(productIds)
    let shard = try call.shard()
    let server = try call.url("server").map(LoopbackServer.init)
    let scenarios = try call.values("replay").map { try Input($0, limit: Scenario.sizeLimit) }

    let bundleId = call.value("bundle-id") ?? StoreSimulator.defaultBundleId
    let driver = try BuiltDriver(for: call, catalog: catalog, bundleId: bundleId)
    let world = AppWorld(
      executable: driver.executable, catalog: catalog, bundleId: bundleId, server: server)
    defer { world.close() }
    defer { call.errors.clearProgress() }
    if call.has("sign") || driver.readsSignedData { try world.startSigning() }
    let check = try await AppCheck(
      world: world, productIds: productIds, stepCount: stepCount,
      folder: FaultFolder(path: call.value("out") ?? FaultFolder.defaultPath))
    let report =
      scenarios.isEmpty
      ? try await check.survey(
        seeds: firstSeed..<firstSeed + count, shard: shard,
        atOnce: ProcessInfo.processInfo.activeProcessorCount, progress: call.errors.showProgress)
      : try await check.replay(scenarios)
    call.errors.clearProgress()
    try call.print(report, suite: "check-app")
    return report.faults.isEmpty ? .done : .no
  }
}
