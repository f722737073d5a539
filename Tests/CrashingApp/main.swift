// An app that kills itself with SIGKILL at a chosen moment of a purchase.
// Usage: CrashingApp FOLDER DEVICE PURCHASES [before-grant|after-grant|after-finish]

import Foundation
import ShopbellEvents
import ShopbellReceipts
import ShopbellSQLite
import ShopbellSimulator
import ShopbellStore

let arguments: [String] = CommandLine.arguments
let folder = URL(filePath: arguments[1])

func crash(at moment: String) {
  if CommandLine.arguments.last == moment { kill(getpid(), SIGKILL) }
}

/// Appends a line for every write, so that a double grant cannot hide behind a replaced record.
struct GrantFile: GrantStore {
  let url: URL

  func loadGrants() throws -> [Grant] {
    try text().split(separator: "\n").map {
      try JSONDecoder().decode(Grant.self, from: Data($0.utf8))
    }
  }

  func save(_ grant: Grant) throws {
    crash(at: "before-grant")
    let line = String(decoding: try JSONEncoder().encode(grant), as: UTF8.self)
    try (text() + line + "\n").write(to: url, atomically: true, encoding: .utf8)
    crash(at: "after-grant")
  }

  private func text() -> String { (try? String(contentsOf: url, encoding: .utf8)) ?? "" }
}

let signer = try StoreSigner(folder: folder)
let store = try StoreSimulator(
  catalog: Catalog(products: [.consumable("coins", price: "0.99")]), signer: signer,
  ledger: SQLiteLedger(folder: folder))
let queue = PaymentQueue(backend: try store.device(for: "alice", named: arguments[2]))
let watch = queue.center.observe(TransactionsRemoved.self) { _ in crash(at: "after-finish") }
let grants = GrantFile(url: folder.appending(path: "\(arguments[2]).grants"))
let entitlements = Entitlements(
  queue: queue,
  verifier: StoreVerifier(
    bundleId: store.bundleId, environments: [.sandbox], roots: [signer.rootCertificate]),
  grants: grants, clock: store.clock)
await queue.settle()

for _ in 0..<(Int(arguments[3]) ?? 0) {
  try store.perform(.advance(by: .days(1)))
  try await queue.purchase(Payment(productId: "coins"))
}

let account = try store.account(of: "alice")
print(
  "charges \(account.transactions.count), grants \(try grants.loadGrants().count),",
  "coins \(entitlements.units(of: "coins")), unfinished \(account.unfinishedIds.count),",
  "day \(Int(store.now.timeIntervalSince(StoreSimulator.defaultStart) / 86_400))")
