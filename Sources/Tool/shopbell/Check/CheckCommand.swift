import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellServer
import ShopbellSimulator
import ShopbellStore

enum CheckCommand {
  private static let defaultBackendSequences: Int = 20
  private static let defaultPatience: Int = 5

  static let command: Command = Command(
    name: "check",
    summary: "Search a live backend for the ways it mishandles purchases.",
    options: [.value("grants", "URL", "Where your backend tells what it has granted (required)")]
      + Option.forServer(webhookHelp: "Where your backend takes notifications (required)") + [
        .value("submit", "URL", "Where your app posts each purchase"),
        .value("new-user", "URL", "Where to post each new user's appAccountToken"),
        .value("data", "DIR", "Sign with the keys kept here, as serve does, for the same root"),
        .value("product", "ID", "Buy only this product", repeatable: true),
        .value("skip", "NAME", "Leave out a topic or a notification type", repeatable: true),
        .value("patience", "SECONDS", "How long a queue may take (default \(defaultPatience))"),
        .value("replay", "SCENARIO", "Play this file in place of the search", repeatable: true),
        .value(
          "sequences", "N",
          "Random sequences after the fixed cases, up to 1000 (default \(defaultBackendSequences))"),
        .value("steps", "N", "How many steps each has, up to 100 (default 15)"),
        .value("first-seed", "N", "The seed of the first sequence (default 1)"),
        .value("case", "TEXT", "Play only the fixed cases with this in their name"),
        .value("shard", "K/N", "Play only the Kth of N equal parts"),
        .flag("json", "Print the report as JSON"),
        .value("junit", "FILE", "Also write the report here, as JUnit XML"),
        .value("out", "DIR", "Where faults' scenarios go (default \(FaultFolder.defaultPath))"),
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
      --submit is sent {"appAccountToken", "transactionId", "signedTransaction", "receipt"}.
      """
  ) { call in
    let catalog = try call.serverCatalog()
    var options = try call.serverOptions()
    guard let webhook = options.webhook, let grants = try call.url("grants") else {
      throw UsageError("give both --webhook and --grants, the two URLs of your backend")
    }
    options.seed = .random(in: BackendCheck.storeSeeds)
    let count =
      try call.integer("sequences", in: 0...1000)
      ?? (call.has("case") ? 0 : defaultBackendSequences)
    let firstSeed = try call.integer("first-seed", in: 0...1_000_000_000) ?? 1
    let stepCount = try call.integer("steps", in: 1...100) ?? 15
    let patience = try call.value("patience", expecting: "a number of seconds from 0 to 600") {
      Double($0).flatMap { (0...600).contains($0) ? Duration.seconds($0) : nil }
    }
    let (shard, terms) = try (call.shard(), call.backendTerms(catalog: catalog))
    let cases = terms.cases.filter {
      !call.has("case") || $0.name.contains(call.value("case") ?? "")
    }
    if let text = call.value("case"), cases.isEmpty {
      throw UsageError(
        "no fixed case has \(text.quoted) in its name, among those that the other options leave; "
          + "a report names the case in which each fault was first seen, such as \(terms.cases.first?.name.quoted ?? "a refund")"
      )
    }
    let scenarios = try call.values("replay").map { path in
      let input = try Input(path, limit: Scenario.sizeLimit)
      return (input.name, try BackendCheck.steps(in: input, terms: terms))
    }
    let routes = try await BackendRoutes(
      webhook: webhook, grants: grants, submit: call.url("submit"), newUser: call.url("new-user"),
      options: options)

    let server = try await StoreServer(catalog: catalog, options: options)
    call.errors.line("The store is at \(server.url), and its root at /shopbell/root.der.")
    var check = BackendCheck(
      server: server, routes: routes, terms: terms, forger: try Forger(server: server),
      patience: Patience(limit: patience ?? .seconds(defaultPatience)), stepCount: stepCount)
    defer { call.errors.clearProgress() }
    try await check.makeContact()
    check.keepsTimeMovingForward = try await check.needsTimeToMoveForward()
    let report =
      scenarios.isEmpty
      ? try await check.survey(
        cases: cases, seeds: firstSeed..<firstSeed + count, shard: shard,
        folder: FaultFolder(path: call.value("out") ?? FaultFolder.defaultPath),
        progress: call.errors.showProgress)
      : try await check.replay(scenarios)
    call.errors.clearProgress()
    try call.print(report, suite: "check")
    return report.faults.isEmpty ? .done : .no
  }
}

extension Invocation {
  fileprivate func backendTerms(catalog: Catalog) throws -> BackendTerms {
    var terms = try BackendTerms(
      catalog: catalog, productIds: has("product") ? values("product") : nil)
    (terms.takesSubmissions, terms.takesNewUsers) = (has("submit"), has("new-user"))
    // The hooks are left out by not giving them, and nothing can be played with no purchase.
    let topics = Topic.ofBackends.filter { ![.purchase, .submission, .newUser].contains($0) }
    func plain(_ name: String) -> String { name.lowercased().replacing(" ", with: "-") }
    for name in values("skip") {
      if let topic = topics.first(where: { plain($0.rawValue) == plain(name) }) {
        terms.skippedTopics.insert(topic)
      } else if let type = NotificationType.documented.first(where: { $0.rawValue == name }) {
        terms.skippedTypes.insert(type)
      } else {
        throw UsageError(
          "--skip takes a notification type such as REFUND_REVERSED, or one of "
            + "\(topics.map { plain($0.rawValue) }.joined(separator: ", ")); not \(name.quoted)")
      }
    }
    return terms
  }
}
