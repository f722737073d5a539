import Foundation
import ShopbellReceipts
import ShopbellServer
import ShopbellStore
import Testing
import WallpaperPurchases

struct ServerStoreTests {
  @Test func aPurchaseInTheDemoReachesTheWebhook() async throws {
    let (app, webhook) = (try App(), try LoopbackServer())
    webhook.serve("/hook")
    var options = ServerOptions()
    options.webhook = URL(string: webhook.url + "/hook")
    let server = try await StoreServer(catalog: StoreKitFile.catalog(), options: options)
    let url = server.url.absoluteString

    try await app.run("subscribe", "monthly", "--store", url, status: 1, input: "n\n")
    try await app.run("subscribe", "monthly", "--yes", "--store", url)
    try await app.run("save", "borealis", "--size", "4x4", "--store", url)
    try await app.run("cancel", "--store", url)
    try await app.run("simulate", "advance 1 month", "--store", url)
    try await app.run("save", "borealis", "--size", "4x4", "--store", url, status: 1)

    let verifier = StoreVerifier(
      bundleId: options.bundleId, environments: [.sandbox], roots: [server.rootCertificate])
    let types = try webhook.bodies.withLock { $0 }.map { body in
      let signed = try JSONDecoder().decode([String: Signed<ServerNotification>].self, from: body)
      return try verifier.verify(#require(signed["signedPayload"])).notificationType
    }
    #expect(types == [.subscribed, .didChangeRenewalStatus, .expired])
    await server.stop()
    try await app.run("status", "--store", url, status: 2)
  }

  @Test func eachStoresPurchasesAreKeptApart() async throws {
    let app = try App()
    let server = try await StoreServer(catalog: StoreKitFile.catalog(), options: ServerOptions())
    try await app.run("buy", "credits", "--yes")
    let remote = try await app.run("buy", "credits", "--yes", "--store", server.url.absoluteString)
    #expect(remote.output.contains("You have 5 credits") && !remote.errors.contains("Could not"))
    #expect(try await app.status().credits == 5)
    await server.stop()
  }
}
