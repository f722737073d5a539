import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellServer

extension Command {
  static let check: Command = Command(
    name: "check",
    summary: "Search a live backend for the ways it mishandles notifications.",
    options: [.value("grants", "URL", "Where your backend tells what it has granted (required)")]
      + Option.forServer(webhookHelp: "Where your backend takes notifications (required)") + [
        .value("data", "DIR", "Sign with the keys kept here, as serve does, for the same root"),
        .value("sequences", "N", "How many sequences to play (default 100)"),
        .value("steps", "N", "How many steps each has (default 15)"),
        .value("first-seed", "N", "The seed of the first sequence (default 1)"),
        .value("product", "ID", "Buy only this product", repeatable: true),
      ],
    examples: [
      "shopbell check --catalog Products.storekit --webhook http://127.0.0.1:3000/app-store "
        + "--grants http://127.0.0.1:3000/grants"
    ],
    details: """
      It runs a store of its own, as serve does, so stop serve or give another --port.
      After each step it asks GET GRANTS?appAccountToken=UUID&now=UNIX_MILLISECONDS, and expects
        {"products": ["pro.monthly"], "credits": {"coins": 2}}
      with the products unlocked at that time, and how many of each consumable it has granted.
      """
  ) { call in
    let catalog = try call.serverCatalog()
    var options = try call.serverOptions()
    guard options.webhook != nil, let grantsURL = try call.url("grants") else {
      throw UsageError("give both --webhook and --grants, the two URLs of your backend")
    }
    // The backend remembers earlier checks, so ids must differ from theirs.
    options.seed = .random(in: 1...999_999)
    let count = try call.integer("sequences", in: 1...1000) ?? 100
    let firstSeed = try call.integer("first-seed", in: 0...1_000_000_000) ?? 1
    let length = try call.integer("steps", in: 1...100) ?? 15
    let products = try catalog.searchableProducts(
      call.has("product") ? call.values("product") : nil)
    let grants = try await GrantsEndpoint(url: grantsURL, options: options)

    let server = try await StoreServer(catalog: catalog, options: options)
    call.errors.line("The store is at \(server.url), and its root at /shopbell/root.der.")
    let check = BackendCheck(server: server, grants: grants, products: products, length: length)
    defer { call.errors.clearProgress() }
    for seed in firstSeed..<firstSeed + count {
      call.errors.showProgress("sequence \(seed - firstSeed + 1) of \(count)")
      guard let report = try await check.report(forSeed: seed) else { continue }
      call.errors.clearProgress()
      for line in report.description.split(separator: "\n") {
        call.output.line(String(line).terminalSafe)
      }
      return .no
    }
    call.errors.clearProgress()
    call.output.line(
      "No fault found in \(count) sequence\(count == 1 ? "" : "s") of \(length) steps.")
    return .done
  }
}
