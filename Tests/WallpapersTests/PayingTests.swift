import Foundation
import TestSupport
import Testing

struct PayingTests {
  let app: App

  init() throws { app = try App() }

  @Test func eachOfSeveralRunsAtOnceGetsItsOwnPack() async throws {
    try await withThrowingDiscardingTaskGroup { [app] group in
      for _ in 1...6 { group.addTask { try await app.run("buy", "credits", "--yes") } }
    }
    #expect(try await app.status().credits == 30)
    try await app.run("simulate", "expect me charged 23.94")
  }

  @Test(.enabled(if: Executable.python != nil))
  func anOpenSheetKeepsNoOtherRunWaiting() async throws {
    try await app.sit(
      "buy", "credits",
      steps: [
        .see("Pay?"), .run(app.command(["buy", "credits", "--yes"])), .send("y\r"),
        .see("You have 10 credits."),
      ])
  }

  @Test func aPackBoughtAfterARefundIsWhole() async throws {
    try await app.run("buy", "credits", "--yes")
    try await app.run("unlock", "borealis")
    try await app.run("simulate", "refund me credits.5")
    #expect(try await app.run("buy", "credits", "--yes").output.contains("You have 5 credits."))
    #expect(try await app.status().unlocked.isEmpty)
  }

  @Test func subscribingToACancelledPlanAsksAndResumesIt() async throws {
    try await app.run("subscribe", "monthly", "--yes")
    #expect(try await app.run("subscribe", "monthly").output.contains("You already have"))
    try await app.run("cancel")
    let declined = try await app.run("subscribe", "monthly", status: 1, input: "n\n").errors
    #expect(declined.contains("$2.99 a month") && declined.contains("nothing was charged"))
    #expect(try await app.run("subscribe", "monthly", "--yes").output.contains("renews on"))
    try await app.run("simulate", "advance 2 weeks", "expect me charged 2.99")
  }

  @Test func aRefundRequestSaysThatThePlanStops() async throws {
    try await app.run("subscribe", "monthly", "--yes")
    #expect(try await app.run("refund", "monthly").output.contains("stops it renewing"))
    #expect(try await app.run("status").output.contains("yet to decide on a refund of Pro Monthly"))
  }

  @Test func aCustomerWhoIsStuckIsGivenALineThatWorks() async throws {
    func followAdvice(in result: ProcessResult) async throws {
      let advice = try #require(result.errors.firstMatch(of: /wallpapers simulate '(.+)'/))
      try await app.run("simulate", String(advice.1))
    }
    try await app.run("simulate", "buy me pro.monthly", "fail-billing me", "advance 8 days")
    try await followAdvice(in: app.run("subscribe", "yearly", "--yes", status: 1))
    #expect(try await app.status().membership == "monthly")

    try await app.run("simulate", "ask-to-buy me on")
    let held = try await app.run("buy", "credits", "--yes", status: 1)
    #expect(try await app.run("status").output.contains("5 Credits is waiting for approval."))
    try await app.run("simulate", "ask-to-buy me off")
    #expect(try await app.run("redeem", "supporter").output.contains("Code accepted"))
    try await followAdvice(in: held)
    #expect(try await app.status().credits == 5)
  }
}
