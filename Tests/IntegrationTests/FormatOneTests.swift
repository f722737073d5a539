import Foundation
import ShopbellReceipts
import ShopbellSQLite
import ShopbellServer
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

/// What was stored in format 1 must open for ever. Never make these fixtures anew.
@Suite struct FormatOneTests {
  let folder: TemporaryFolder
  let ledger: URL
  let catalog: Catalog

  init() throws {
    folder = try TemporaryFolder()
    try FileManager.default.copyItem(
      at: Repository.root.appending(path: "Tests/Fixtures/format-1"), to: folder.file("copy"))
    ledger = folder.file("copy/ledger")
    catalog = try Catalog(contentsOf: ledger.appending(path: "Products.storekit"))
  }

  @Test func theLedgerOpensWholeAndGoesOn() throws {
    let store = try StoreSimulator(catalog: catalog, ledger: SQLiteLedger(folder: ledger))
    #expect(store.now == Date(timeIntervalSince1970: 1_803_808_800))
    #expect(try store.account(of: "erin").storefront.currency == "EUR")
    #expect(try store.injectedError(for: .sync)?.code == .network)
    try store.run(
      """
      expect alice charged 31.96
      expect alice unfinished 1
      expect bob has unlock
      expect carol has pro.yearly
      expect erin status basic.monthly grace
      expect grace status pro.monthly expired
      expect heidi refunded 6.49
      expect-refusal redeem grace WELCOME
      expect-refusal buy heidi team.monthly
      decline-refund alice unlock
      approve bob coins
      resolve carol
      expect carol has pass
      advance 2 days
      expect alice charged 31.96
      advance 1 day                       # the extended renewal
      expect alice charged 41.95
      advance 2 months
      expect bob has pro.monthly
      expect dave charged 2.97            # the offer ran out, and the new price had no consent
      expect dave lacks news.monthly
      advance 1 year
      expect frank has basic.yearly
      """)
  }

  @Test func theServerStillListsItsNotifications() async throws {
    var options = ServerOptions()
    options.ledger = try SQLiteLedger(folder: ledger)
    let server = try await StoreServer(catalog: catalog, options: options)
    let curl = try #require(Executable.system("curl"))
    let reply = try await curl.run([
      "-sS", "--noproxy", "*", "\(server.url)/shopbell/notifications",
    ])
    await server.stop()
    #expect(reply.output.matches(of: /"notificationType"/).count == 26)
    #expect(reply.output.contains("UNSUCCESSFUL_HTTP_RESPONSE_CODE"))
  }

  @Test func theDemosDataFolderOpensWhole() async throws {
    let data = folder.file("copy/wallpapers")
    try signAnew(in: data)
    let wallpapers = { (words: String) in
      try await Executable.built("wallpapers")
        .run(words.split(separator: " ").map(String.init) + ["--data", data.path]).output
    }
    let status = try await wallpapers("status --json").filter { !$0.isWhitespace }
    for fact in [#""credits":4"#, #""membership":"monthly""#, #""willRenew":false"#, "borealis"] {
      #expect(status.contains(fact))
    }
    #expect(try await wallpapers("list --favourites").contains("weimar"))
    #expect(try await wallpapers("theme").contains("* forest"))
  }

  /// No private key is committed, so the fixture's grants are signed again with fresh keys.
  /// Their file is put in format 1's layout, which lacks the root's key, the first of the three.
  private func signAnew(in data: URL) throws {
    let signer = try StoreSigner(folder: data.appending(path: "store"))
    let keyFile = data.appending(path: "store/signing-chain.key")
    let keys = try String(contentsOf: keyFile, encoding: .utf8).replacing(
      /-----BEGIN PRIVATE KEY-----[^-]+-----END PRIVATE KEY-----\n/, with: "", maxReplacements: 1)
    try Data(keys.utf8).write(to: keyFile)
    #expect(
      keys.matches(of: /BEGIN ([A-Z ]+)/).map(\.1)
        == ["CERTIFICATE", "CERTIFICATE", "CERTIFICATE", "PRIVATE KEY", "PRIVATE KEY"])

    let file = data.appending(path: "purchases.json")
    try String(contentsOf: file, encoding: .utf8).replacing(/eyJ[\w.-]+/) { match in
      Signed(try Signed<TransactionInfo>(jws: String(match.0)).unverifiedPayload, signer: signer)
        .jws
    }.write(to: file, atomically: true, encoding: .utf8)
  }
}
