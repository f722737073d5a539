import Foundation
import TestSupport
import Testing
import WallpaperArt

struct CommandTests {
  let app: App

  init() throws { app = try App() }

  @Test func theTourTellsTheWholeStory() async throws {
    let tour = try await app.run("tour", "--size", "32x18").output
    let moments = [
      "is refused: Velvet Hour is locked", "free period", "Verified", "Saved",
      "the signature does not match",
      "ended on",
    ]
    let places = try moments.map { try #require(tour.range(of: $0), "\($0) in \(tour)").lowerBound }
    #expect(places == places.sorted())
    #expect(tour.ranges(of: "is locked").count == 2)
    #expect(try app.picture("data/pictures/velvet-hour-neon-32x18.png").size.width == 32)
    #expect(try await app.status().membership == nil)
  }

  @Test func aSubscriptionUnlocksUntilItLapses() async throws {
    let opening = try await app.list()
    let id = try #require(opening.first { $0.locked }).id
    try await app.run("save", id, "--out", "a.png", status: 1)
    #expect(!FileManager.default.fileExists(atPath: app.path("a.png")))
    let asked = try await app.run("subscribe", "monthly", status: 1, input: "n\n").errors
    #expect(
      asked.contains("$2.99 a month. Renews automatically") && asked.contains("No real money"))

    try await app.run("subscribe", "monthly", "--yes")
    try await app.run("save", id, "--out", "a.png", "--size", "20x30")
    #expect(try app.picture("a.png").size == PixelSize(width: 20, height: 30))
    try await app.run("cancel")
    try await app.run("simulate", "advance 2 weeks")
    try await app.run("simulate", "expect me has pro.monthly", status: 1)
    let later = try await app.list()
    #expect(later.first { $0.id == id }?.locked == true)
    #expect(later.dropFirst(2).map(\.id) == opening.map(\.id))
  }

  @Test func aFileIsNeverSilentlyReplaced() async throws {
    try app.folder.write("precious", to: "a.png")
    let refusal = try await app.run(
      "save", "last-light", "--out", "a.png", "--size", "4x4", status: 2)
    #expect(refusal.errors.contains("--force"))
    #expect(try Data(contentsOf: app.folder.file("a.png")) == Data("precious".utf8))
    try await app.run("save", "last-light", "--out", "a.png", "--size", "4x4", "--force")
    for _ in 1...2 { try await app.run("save", "Last Light", "--size", "4x4", "--variant", "2") }
    try await app.run("saved", "--delete", "a.png")
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: app.folder.path).sorted()
        == ["data", "last-light-moss-4x4-2.png", "last-light-moss-4x4.png"])
  }

  @Test func aNameThatPromisesAnotherFormatIsRefused() async throws {
    for name in ["x.jpg", "x.WebP"] {
      let refusal = try await app.run("save", "sahara", "--out", name, status: 2).errors
      #expect(refusal.contains("only as PNG") && refusal.contains("x.png"))
    }
    #expect(try FileManager.default.contentsOfDirectory(atPath: app.folder.path) == ["data"])
  }

  @Test func aWeeklyReleaseAnswersToItsIdAndItsTitle() async throws {
    try await app.run("simulate", "advance 1 week")
    let newest = try await app.list()[0]
    #expect(newest.id == "ridges-5" && newest.title != "Ridges 5")
    for name in ["ridges-5", "Ridges 5", newest.title.replacing(" ", with: "-")] {
      #expect(try await app.run("show", name).output.hasPrefix(newest.title))
    }
  }

  @Test func mistakesAreNamed() async throws {
    #expect(
      try await app.run("save", "last-ligth", status: 2).errors.contains(#"mean "last-light""#))
    #expect(
      try await app.run("save", "last-light", "--size", "99999x1", status: 2).errors.contains(
        "16384"))
    #expect(try await app.run("simulate", "advnce 1 day", status: 2).errors.contains("advance"))
    #expect(try await app.run("redeem", "nonsense", status: 1).errors.contains("no offer code"))
    try app.folder.write("{", to: "data/purchases.json")
    #expect(
      try await app.run("buy", "credits", "--yes", status: 2).errors.contains("purchases.json"))
    #expect(try Data(contentsOf: app.folder.file("data/purchases.json")) == Data("{".utf8))
  }

  @Test func setUsesTheDesktopsOwnTool() async throws {
    let tool = try app.folder.write("#!/bin/sh\necho \"$@\" >> calls\n", to: "script")
    // A file written by this process may be open in another test's child, and then cannot be run.
    try await #require(Executable.system("install")).run([tool.path, app.path("gsettings")])
    let gnome = ["XDG_CURRENT_DESKTOP": "ubuntu:GNOME", "PATH": app.folder.path]
    let result = try await app.run("set", "last-light", "--size", "4x4", environment: gnome)
    #expect(result.output.contains("Your GNOME desktop now shows"))
    let calls = try String(contentsOf: app.folder.file("calls"), encoding: .utf8)
    #expect(
      calls.contains("org.gnome.desktop.background picture-uri file://\(app.path("data/pictures"))")
    )
    #expect(
      try await app.run("set", "last-light", "--size", "4x4").output.contains("No known desktop"))
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: app.path("data/pictures")).count == 1)
  }

  @Test func stateLivesInTheXDGDataFolder() async throws {
    try await App.executable.run(
      ["favourite", "sahara"], environment: ["XDG_DATA_HOME": app.folder.path])
    #expect(FileManager.default.fileExists(atPath: app.path("shopbell-wallpapers/shelf.json")))
  }

  @Test func theTraceDrawsAPurchase() async throws {
    let diagram = try await app.run("buy", "lifetime", "--yes", "--trace").errors
    #expect(["PaymentQueue", "TransactionsUpdated", "shouldConfirm"].allSatisfy(diagram.contains))
    #expect(diagram.contains("finish pro.lifetime"))
  }

  @Test func askToBuyCodesAndRefunds() async throws {
    try await app.run("redeem", "supporter")
    try await app.run("simulate", "ask-to-buy me on")
    try await app.run("buy", "lifetime", "--yes", status: 1)
    #expect(try await app.status().membership == "monthly")
    #expect(try await app.run("simulate", "approve me pro.lifetime").output.contains("Lifetime ·"))
    try await app.run("refund", "lifetime")
    #expect(
      try await app.run("simulate", "refund me pro.lifetime").output.contains("Pro Monthly ·"))
  }
}
