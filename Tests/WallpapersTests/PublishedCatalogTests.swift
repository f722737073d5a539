import Foundation
import TestSupport
import Testing
import WallpaperArt

/// A catalog of one wallpaper for each name, whose image is `NAME.png` unless one is given.
func catalogJSON(_ names: [String], image: String? = nil) throws -> Data {
  let entries = names.map { ["id": $0, "variants": [["image": image ?? "\($0).png"]]] }
  return try JSONSerialization.data(withJSONObject: ["wallpapers": entries])
}

struct PublishedCatalogTests {
  let app: App

  init() throws { app = try App() }

  @Test func aFolderOfPicturesBecomesAStore() async throws {
    try app.write(flatPNG([200, 0, 0]), to: "mine/Night Sky/red_moon.PNG")
    try app.write(flatPNG([0, 0, 200]), to: "mine/Night Sky/red_moon@blue.png")
    try app.write(Data("not a picture".utf8), to: "mine/broken.png")
    try app.write(Data([0xFF, 0xD8]), to: "mine/holiday.JPG")
    let skipped = try await app.run("publish", "mine").errors
    #expect(skipped.contains(#"skipped "broken.png": it has no PNG signature"#))
    #expect(skipped.contains(#"skipped "holiday.JPG": only PNG"#))
    try app.write(flatPNG([0, 200, 0]), to: "mine/zebra.png")
    try await app.run("publish", "mine", "--paid")

    let listed = try await app.list(catalog: "mine")
    #expect(listed.map(\.title) == ["Red Moon", "Zebra"] && listed.map(\.locked) == [false, true])
    #expect(listed[0].collection == "Night Sky" && listed[0].variants == ["Original", "blue"])
    try await app.run(
      "save", "red-moon", "--catalog", "mine", "--variant", "blue", "--size", "1x1", "--out",
      "a.png")
    #expect(try app.picture("a.png").bytes == [0, 0, 200])
    #expect(try app.picture("mine/catalog-thumbnails/zebra.png").size.width == 12)
  }

  @Test func publishingLeavesAnotherProgramsFileAlone() async throws {
    try app.write(flatPNG([1, 1, 1]), to: "mine/a.png")
    try app.write(Data("[1]".utf8), to: "mine/catalog.json")
    try await app.run("publish", "mine", status: 2)
    #expect(try Data(contentsOf: app.folder.file("mine/catalog.json")) == Data("[1]".utf8))
  }

  @Test func namesCannotEscapeTheFolderOrControlTheTerminal() async throws {
    let name = "../../\u{1B}[2Jevil"
    try app.write(flatPNG([1, 1, 1]), to: "mine/a.png")
    try app.write(catalogJSON([name], image: "a.png"), to: "mine/catalog.json")
    let printed =
      try await app.run("list", "--catalog", "mine").output
      + app.run("save", name, "--catalog", "mine", "--out", "out/deep/").output
    #expect(!printed.unicodeScalars.contains("\u{1B}"))
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: app.path("out/deep")) == ["2jevil.png"])

    for path in ["../mine/a.png", app.path("mine/a.png")] {
      try app.write(catalogJSON(["a"], image: path), to: "mine/catalog.json")
      #expect(
        try await app.run("save", "a", "--catalog", "mine", status: 2).errors.contains(
          "not a path inside"))
    }
  }

  func link(_ name: String, to target: String) throws {
    try FileManager.default.createSymbolicLink(atPath: app.path(name), withDestinationPath: target)
  }

  @Test func noLinkIsFollowedOutOfTheFolder() async throws {
    try app.write(flatPNG([1, 1, 1]), to: "mine-private/secret.png")
    try app.write(flatPNG([2, 2, 2]), to: "mine/a.png")
    try link("mine/inner.png", to: "a.png")
    try link("mine/file.png", to: "../mine-private/secret.png")
    try link("mine/folder", to: app.path("mine-private"))
    try link("alias", to: "mine")
    let skipped = try await app.run("publish", "alias").errors
    #expect(skipped.ranges(of: "a symbolic link leads out").count == 2)
    #expect(try await app.list(catalog: "alias").map(\.id) == ["a", "inner"])
    try await app.run("save", "inner", "--catalog", "alias")

    for path in ["file.png", "folder/secret.png"] {
      try app.write(catalogJSON(["a"], image: path), to: "mine/catalog.json")
      #expect(
        try await app.run("save", "a", "--catalog", "mine", status: 2).errors.contains("leads out"))
    }
    try link("mine-private/catalog.json", to: "../mine/catalog.json")
    try await app.run("list", "--catalog", "mine-private", status: 2)
  }

  @Test(arguments: [
    ("catalog-thumbnails", "../other"), ("catalog-thumbnails", "."),
    ("catalog.json", "../other/catalog.json"),
  ])
  func publishingWritesThroughNoLink(name: String, target: String) async throws {
    let png = try flatPNG([1, 1, 1], width: 500, height: 1)
    try app.write(png, to: "mine/a.png")
    try app.write(png, to: "other/a.png")
    try link("mine/\(name)", to: target)
    #expect(try await app.run("publish", "mine", status: 2).errors.contains("is a symbolic link"))
    #expect(
      try ["mine/a.png", "other/a.png"].map { try app.picture($0).size.width } == [500, 500])
    #expect(try FileManager.default.contentsOfDirectory(atPath: app.path("other")) == ["a.png"])
  }

  @Test(arguments: [
    (#"{"wallpapers": [{"id": "a"}]}"#, #"wallpapers[0] lacks "variants""#),
    (#"{"wallpapers": [{"id": "a", "variants": []}]}"#, "no variants"),
    (#"{"version": 2, "wallpapers": []}"#, "version 2"), ("<html>", "not valid JSON"),
  ])
  func aBadCatalogIsExplained(json: String, reason: String) async throws {
    try app.folder.write(json, to: "catalog.json")
    #expect(try await app.run("list", "--catalog", ".", status: 2).errors.contains(reason))
  }
}

struct HTTPCatalogTests {
  let app: App
  let server: LoopbackServer

  init() throws { (app, server) = (try App(), try LoopbackServer()) }

  var requests: [String] { server.requests.withLock { $0 } }

  func ids() async throws -> [String] { try await app.list(catalog: server.url).map(\.id) }

  @Test(arguments: [
    (["Cache-Control: public, max-age=600"], "old"),
    (["Expires: Fri, 01 Jan 2100 00:00:00 GMT"], "old"),
    (["Cache-Control: max-age=600", "Age: 700"], "new"),
    (["Cache-Control: max-age=600, no-cache"], "new"),
  ])
  func aCopyIsUsedOnlyWhileItIsFresh(headers: [String], expected: String) async throws {
    for id in ["old", "new"] {
      server.serve("/catalog.json", headers: headers, try catalogJSON([id]))
      #expect(try await ids() == [id == "old" ? id : expected])
    }
  }

  @Test func aStaleCopyIsRevalidated() async throws {
    server.serve("/catalog.json", headers: [#"ETag: "v1""#], try catalogJSON(["a"]))
    #expect(try await ids() == ["a"])
    server.serve("/catalog.json", status: 304, headers: ["Cache-Control: max-age=600"])
    for _ in 1...2 { #expect(try await ids() == ["a"]) }
    #expect(requests.count == 2 && requests[1].contains(#"if-none-match: "v1""#))
  }

  @Test func theCacheStandsInWhenTheServerFails() async throws {
    server.serve("/catalog.json", try catalogJSON(["a b"]))
    server.serve("/a%20b.png", try flatPNG([7, 8, 9]))
    try await app.run("save", "a b", "--catalog", server.url)
    server.serve("/catalog.json", Data("<html>".utf8))
    #expect(
      try await app.run("list", "--catalog", server.url).errors.contains("Using the cached copy"))
    server.stop()
    try await app.run("save", "a b", "--catalog", server.url, "--out", "offline.png")
    #expect(try app.picture("offline.png").bytes.prefix(3) == [7, 8, 9])
  }

  @Test func noStoreLeavesNoCopy() async throws {
    server.serve("/catalog.json", headers: ["Cache-Control: no-store"], try catalogJSON(["a"]))
    #expect(try await ids() == ["a"])
    server.stop()
    #expect(
      try await app.run("list", "--catalog", server.url, status: 2).errors.contains(
        "cannot be fetched"))
  }

  @Test func failuresAreNamed() async throws {
    func complaint() async throws -> String {
      try await app.run("save", "a", "--catalog", server.url, status: 2).errors
    }
    server.serve("/catalog.json", status: 503)
    #expect(try await complaint().contains("status 503"))
    server.serve("/catalog.json", headers: ["Content-Length: 900000000"], Data(count: 100))
    #expect(try await complaint().contains("limit of 20 MB"))
    server.serve("/catalog.json", try catalogJSON(["a"]))
    server.serve("/a.png", Data("not a picture".utf8))
    #expect(try await complaint().contains("a.png: is not a usable PNG"))
  }
}
