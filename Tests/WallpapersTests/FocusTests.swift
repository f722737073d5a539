import TestSupport
import Testing

/// The focus stays with its item while others come and go.
struct FocusTests {
  let app: App

  init() throws { app = try App() }

  @Test func buyingCreditsLeavesTheFocusOnCredits() async throws {
    let spoken = try await app.run("--plain", input: "l\r\rjjj\ry\r").output
    let after = try #require(spoken.split(separator: "You have 5 credits.").last)
    try expect(
      String(after),
      saysInOrder: ["choose the top row", "5 Credits, $3.99. 5 of 7.", "Due today: $3.99."])
    #expect(!after.contains("49.99"))
  }

  @Test func enterDoesNotResumeThePlanThatItHasJustCancelled() async throws {
    try await app.run("subscribe", "monthly", "--yes")
    let spoken = try await app.run("--plain", input: "m\r\rj").output
    try expect(spoken, saysInOrder: ["Nothing is chosen.", "Resume subscription. 1 of 5."])
    #expect(try await app.run("status").output.contains("ends on"))
  }

  @Test func enterDoesNotApproveTheNextRequest() async throws {
    try await app.run("simulate", "ask-to-buy me on")
    for item in ["credits", "lifetime"] { try await app.run("buy", item, "--yes", status: 1) }
    try await app.run("--plain", input: "tjjjjjj\r\r")
    let status = try await app.status()
    #expect((status.credits == 5) != (status.membership != nil))
  }

  @Test(.enabled(if: Executable.python != nil))
  func whenAnotherRunTakesTheLastCreditEnterBuysNothing() async throws {
    try await app.publishFlat(["a"])
    try await app.run("buy", "credits", "--yes")
    let sitting = try await app.sit(
      "--catalog", "mine",
      steps: [
        .send("\r\r"), .see("▸ Use a credit"),
        .run(app.command(["simulate", "refund me credits.5"])), .miss("Use a credit"), .miss("▸"),
        .send("\rj"), .see("▸ Pro Monthly"), .send("q"),
      ])
    #expect(!sitting.transcript.contains("Confirm"))
  }

  @Test(.enabled(if: Executable.python != nil))
  func aListKeepsItsItemAndDeletesOnlyWhatItAskedAbout() async throws {
    try await app.publishFlat(["ant", "bee", "cat"])
    func favourite(_ words: String...) throws -> Step {
      try .run(app.command(["favourite", "--catalog", "mine"] + words))
    }
    try await app.sit(
      "--catalog", "mine",
      steps: [
        favourite("bee", "cat"), .send("F"), .see("▸ [ ] Bee"), favourite("ant"), .see("Ant"),
        .see("▸ [ ] Bee"), .send("x"), .see("Delete 1 item?"), favourite("--remove", "bee"),
        .miss("Bee"), .send("y"), .see("Removed"), .see("2 items"), .send("q"),
      ])
  }

  @Test func theGalleryKeepsItsWallpaperWhenANewOneComesFirst() async throws {
    let spoken = try await app.run("--plain", input: "l" + "tj\r\u{7F}").output
    let last = try #require(spoken.split(separator: "\n").last)
    #expect(last.hasPrefix("Velvet Hour") && last.hasSuffix("3 of 53."))
  }
}
