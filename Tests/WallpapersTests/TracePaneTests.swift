import TestSupport
import Testing

struct TracePaneTests {
  let app: App

  init() throws { app = try App() }

  @Test(.enabled(if: Executable.python != nil))
  func thePaneOpensAtAnyTimeAndFollowsAPurchase() async throws {
    try await app.publishFlat(["a"])
    let sitting = try await app.sit(
      "--catalog", "mine",
      steps: [
        .resize("170x56"), .send("\r\rjj\r"), .see("Confirm purchase"), .send("d"),
        .see("pro.lifetime purchasing"), .send("y"), .see("yours for good"),
        .see("TransactionsRemoved"), .snapshot,
        // In a text field, d is a letter.
        .send("/d"), .see("released by debounce"), .send("\u{1B}OQ"), .miss("Live trace"),
        .send("\u{1B}OQ"), .resize("60x30"), .see("Live trace"), .resize("40x12"),
        .see("Enlarge the window for the trace."), .send("\rq"),
      ])
    let screen = sitting.screens[0].lines.joined(separator: "\n")
    try expect(
      screen,
      saysInOrder: [
        " Enter ", "open paywall", "DetailPage ─", "▶ Coordinator", "pro.lifetime purchasing",
        "PaymentQueue ━", "▶ Entitlements", "confirm?", " y ", "◀ true", "pro.lifetime purchased",
        "account = Lifetime",
      ])
  }

  @Test func plainModeTellsWhatWasMissedAndThenEachStepUntilItIsTurnedOff() async throws {
    let spoken = try await app.run("--plain", input: "ujj" + "d" + "\ry" + "d" + "m").output
    try expect(
      spoken,
      saysInOrder: [
        "Trace: you pressed u.", "The trace is on.",
        "event TransactionsUpdated: pro.lifetime purchasing: from PaymentQueue to Entitlements.",
        "Press y to pay", "delegate call confirm?: Coordinator answered true.",
        "finish pro.lifetime", "yours for good", "The trace is off.",
      ])
    #expect(spoken.contains("live value account = Lifetime") && !spoken.contains("you pressed m"))
  }

  @Test func theTraceForgetsItsOldestSteps() async throws {
    let keys = "?" + String(repeating: "j", count: 3000) + "d"
    let spoken = try await app.run("--plain", input: keys).output
    #expect((100...1000).contains(spoken.ranges(of: "you pressed j").count))
    #expect(!spoken.contains("you pressed ?"))
  }
}
