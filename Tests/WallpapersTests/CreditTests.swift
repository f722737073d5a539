import Foundation
import ShopbellReceipts
import ShopbellStore
import TestSupport
import Testing
import WallpaperArt

struct CreditTests {
  let app: App

  init() throws { app = try App() }

  func unlocked(in catalog: String? = nil) async throws -> [String] {
    try await app.list(catalog: catalog).filter { !$0.locked && !$0.free }.map(\.id)
  }

  func publish(_ pictures: [String: Data], in folder: String) async throws {
    for (name, png) in pictures { try app.write(png, to: "\(folder)/\(name).png") }
    try await app.run("publish", folder, "--paid")
  }

  func move(_ old: String, to new: String) throws {
    try FileManager.default.moveItem(atPath: app.path(old), toPath: app.path(new))
  }

  @Test func anotherCatalogCannotBorrowACredit() async throws {
    let (red, blue) = (try flatPNG([200, 0, 0]), try flatPNG([0, 0, 200]))
    try await publish(["borealis": red, "cassini": red], in: "first")
    try await publish(["cassini": blue], in: "second")
    try await app.run("buy", "credits", "--yes")
    try await app.run("unlock", "borealis")
    try await app.run("unlock", "cassini", "--catalog", "first")
    #expect(try await unlocked() == ["borealis"])
    #expect(try await unlocked(in: "first") == ["cassini"])
    #expect(try await unlocked(in: "second").isEmpty)
    #expect(try await app.run("unlock", "cassini", "--catalog", "second").output.contains("2 cred"))

    // The catalog, its BlurHash and its thumbnail still describe the picture that was paid for.
    try app.write(flatPNG([0, 200, 0]), to: "first/cassini.png")
    try await app.run("save", "cassini", "--catalog", "first", status: 1)
  }

  @Test func aCreditFollowsItsPicture() async throws {
    let picture = Release(number: 3).variants[0].artwork.render(PixelSize(width: 96, height: 48))
    try await publish(["a": PNG.encode(picture), "b": flatPNG([9, 9, 9])], in: "mine")
    try await app.run("buy", "credits", "--yes")
    try await app.run("unlock", "a", "--catalog", "mine")

    try move("mine", to: "moved")
    try move("moved/a.png", to: "moved/renamed.png")
    try move("moved/b.png", to: "moved/a.png")
    try await publish(["renamed@new": flatPNG([1, 200, 1])], in: "moved")
    #expect(try await unlocked(in: "moved") == ["renamed"])
    try await app.run("save", "renamed", "--variant", "new", "--catalog", "moved")

    let server = try LoopbackServer()
    let entry = #"{"id": "a", "free": false, "variants": [{"image": "small.png"}]}"#
    server.serve("/catalog.json", Data(#"{"wallpapers": [\#(entry)]}"#.utf8))
    server.serve("/small.png", try PNG.encode(picture.filling(PixelSize(width: 48, height: 24))))
    try await app.run("save", "a", "--catalog", server.url)
  }

  @Test func noCreditGoesOnAPictureThatCannotBeRead() async throws {
    try await publish(["a": flatPNG([1, 1, 1])], in: "mine")
    try move("mine/a.png", to: "gone.png")
    try await app.run("buy", "credits", "--yes")
    try await app.run("unlock", "a", "--catalog", "mine", status: 2)
    #expect(try await app.status().credits == 5)
  }

  @Test func formatOneStaysUnlockedWhenItIsWrittenAnew() async throws {
    try adopt("format-1/wallpapers")
    try await app.run("simulate", "advance 1 year")
    try await app.run("unlock", "cassini")
    let file = try String(contentsOf: app.folder.file("data/purchases.json"), encoding: .utf8)
    #expect(file.contains(#""version" : 2"#))
    #expect(try await unlocked().sorted() == ["borealis", "cassini"])
    #expect(try await app.status().credits == 3)
    // Format 1 does not say in which catalog the credit was spent.
    try await publish(["borealis": flatPNG([1, 1, 1])], in: "mine")
    #expect(try await unlocked(in: "mine") == ["borealis"])
  }

  @Test func formatTwoOpensWhole() async throws {
    try adopt("format-2-wallpapers")
    #expect(try await app.status().credits == 2)
    #expect(try await unlocked() == ["silk-5", "borealis"])
    #expect(try await unlocked(in: "data/catalog") == ["dune"])
  }

  @Test func aLaterFormatIsRefused() async throws {
    try app.write(Data(#"{"version": 3}"#.utf8), to: "data/purchases.json")
    #expect(try await app.run("status", status: 2).errors.contains("has format version 3"))
  }

  /// No private key is committed, so a fixture's grants are signed again with fresh keys.
  private func adopt(_ fixture: String) throws {
    try FileManager.default.copyItem(
      at: Repository.root.appending(path: "Tests/Fixtures/\(fixture)"), to: app.folder.file("data"))
    let signer = try StoreSigner(folder: app.folder.file("data/store"))
    let file = app.folder.file("data/purchases.json")
    try String(contentsOf: file, encoding: .utf8).replacing(/eyJ[\w-]+\.[\w.-]+/) { match in
      Signed(try Signed<TransactionInfo>(jws: String(match.0)).unverifiedPayload, signer: signer)
        .jws
    }.write(to: file, atomically: true, encoding: .utf8)
  }
}
