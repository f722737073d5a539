import TestSupport
import Testing

@Suite(.enabled(if: Executable.python != nil))
struct MouseTests {
  let app: App

  init() throws { app = try App() }

  @Test func aWallpaperCanBeBoughtWithTheMouseAlone() async throws {
    try await app.publishFlat(["tabby", "tiger"])
    try await app.sit(
      "--catalog", "mine",
      steps: [
        .click("Tiger"), .see("› Tiger"), .click("Unlock"), .click("5 Credits"), .click("Pay (y)"),
        .see("You have 5 credits."), .click("Use a credit"), .see("Tiger is yours."),
        .click("Save"), .see("Another size"), .click("#"), .miss("Another size"),
        .click("Esc back"), .miss("› Tiger"), .click("q quit"),
      ])
    #expect(try await app.status().credits == 4)
  }

  @Test func theSecondHalfOfADoubleClickDoesNotPressWhatTheFirstBroughtUp() async throws {
    try await app.publishFlat(["a"])
    try await app.run("subscribe", "monthly", "--yes")
    try await app.sit(
      "--catalog", "mine",
      steps: [
        .send("m"), .click("Cancel subscription"), .see("Resume subscription"), .clickAgain,
        .send("?"), .see("› Keys"), .send("m"), .see("Resume subscription"),
        // The sheet's "n cancel" comes up under the pointer.
        .send("ujj"), .see("▸ Lifetime"), .click("Enter choose"), .see("Confirm purchase"),
        .clickAgain, .send("y"), .see("yours for good"), .send("q"),
      ])
  }

  @Test func theWheelScrollsWhatIsUnderIt() async throws {
    try await app.publishFlat((10..<40).map { "p\($0)" })
    try await app.sit(
      "--catalog", "mine",
      steps: [
        .see("▸ P10"), .wheel(2), .miss("P10"), .see("▸ P"), .wheel(40), .see("P39"), .wheel(-40),
        .see("P10"), .send("u"), .see("▸ Pro Monthly"), .wheel(2), .see("▸ Lifetime"),
        .send("\ryd"), .see("account ="), .miss("perform"), .wheel(-30, column: 70),
        .see("perform"), .see("newer below"), .send("q"),
      ])
  }
}
