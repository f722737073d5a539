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

  /// The end of the keys races with the drawing of the sheet, so one run would prove little.
  @Test func plainModeReadsOutASheetThatOpensAsTheKeysEnd() async throws {
    try await withThrowingDiscardingTaskGroup { group in
      for _ in 1...16 {
        group.addTask {
          let spoken = try await App().run("--plain", input: "ujjj\ry\r").output
          #expect(spoken.hasSuffix("Press y to pay, or n to cancel.\n"))
        }
      }
    }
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

  @Test(
    .enabled(if: Executable.python != nil),
    arguments: [
      ("", "yearly", "buy me pro.lifetime", "49.99"),
      ("", "credits", "buy me pro.lifetime", "49.99"),
      ("", "yearly", "buy me pro.monthly\ncancel me pro.monthly\nadvance 10 days", "0"),
      ("buy me pro.monthly\ncancel me pro.monthly", "yearly", "advance 10 days", "0"),
    ])
  func aYesToAnOutdatedSheetPaysNothing(
    earlier: String, item: String, meanwhile: String, charged: String
  ) async throws {
    if !earlier.isEmpty { try await app.run("simulate", earlier) }
    try await app.sit(
      "buy", item,
      steps: [
        .see("Pay?"), .run(app.command(["simulate", meanwhile])), .send("y\r"),
        .see("Your purchases changed"),
      ])
    try await app.run("simulate", "advance 1 month", "expect me charged \(charged)")
  }

  @Test func aCodeSaysWhatItWillCost() async throws {
    #expect(try await app.run("--plain", input: "uk").output.contains("then paid until you cancel"))
    let accepted = try await app.run("redeem", "supporter").output
    #expect(accepted.contains("$2.99 a month until you cancel"))
  }

  @Test func whatAwaitsApprovalIsNotReportedAsDone() async throws {
    try await app.run("simulate", "ask-to-buy me on")
    #expect(try await app.run("redeem", "supporter", status: 1).errors.contains("waiting"))
    try await app.run("buy", "credits", "--yes", status: 1)
    let again = try await app.run("buy", "credits", status: 1, input: "n\n").errors
    #expect(again.contains("You have asked for 5 Credits already"))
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
    #expect(try await app.run("refund", "monthly", status: 1).errors.contains("asked already"))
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

  @Test func thePaywallKnowsWhatIsOwned() async throws {
    try await app.run("subscribe", "monthly", "--yes")
    #expect(try await app.run("--plain", input: "u").output.contains("Pro Monthly, your plan."))
    let receipt = try await app.run("buy", "lifetime", "--yes").output
    #expect(receipt.contains("Pro Monthly renews until you cancel it."))
    let spoken = try await app.run("--plain", input: "ujj").output
    #expect(spoken.contains("nothing to buy") && !spoken.contains("$"))
  }

  @Test func aNeedlessPurchaseIsWarnedOfBeforePayment() async throws {
    func sheet(_ item: String) async throws -> Substring {
      try await app.run("buy", item, status: 1, input: "n\n").errors.split(separator: "Pay?")[0]
    }
    #expect(try await !sheet("lifetime").contains("Warning"))
    try await app.run("subscribe", "monthly", "--yes")
    #expect(
      try await sheet("lifetime").contains("Pro Monthly, and buying Lifetime does not cancel"))
    #expect(try await sheet("credits").contains("Pro Monthly already unlocks every wallpaper"))
    let spoken = try await app.run("--plain", input: "ujj\rn").output
    #expect(try #require(spoken.split(separator: "Press y").first).contains("does not cancel it"))
    try await app.run("cancel")
    #expect(try await sheet("lifetime").contains("every wallpaper until 2027-01-08"))
    try await app.run("simulate", "advance 8 days", "ask-to-buy me on", "buy me pro.lifetime")
    #expect(try await sheet("yearly").contains("Lifetime is waiting for approval"))
  }

  @Test func nothingStartsAPlanOverTheLifetimeUnlock() async throws {
    try await app.run(
      "simulate", "buy me pro.monthly", "cancel me pro.monthly", "buy me pro.lifetime")
    #expect(try await app.run("resume", status: 1).errors.contains("already gives you"))
    #expect(try await app.run("redeem", "supporter", status: 1).errors.contains("already gives"))
    try await app.run("simulate", "advance 1 year", "expect me charged 49.99")
  }

  @Test(arguments: [
    ("", ["buy", "credits", "--yes"], "3.99"), ("", ["subscribe", "monthly", "--yes"], "0"),
    ("", ["redeem", "supporter"], "0"), ("buy me pro.lifetime", ["restore"], "49.99"),
    ("buy me credits.5", ["unlock", "borealis"], "3.99"),
  ])
  func aGrantThatCannotBeSavedFailsTheCommandAndIsNotLost(
    earlier: String, command: [String], charged: String
  ) async throws {
    // Unlike a file's permissions, a folder in the lock's place stops the root user too.
    try app.write(Data(), to: "data/purchases.json.lock/file")
    if !earlier.isEmpty { try await app.run("simulate", earlier) }
    let result = try await App.executable.run(Array(app.command(command).dropFirst()))
    #expect(result.status == 2 && result.output.isEmpty, "\(result.output)")
    #expect(result.errors.contains("Your purchase could not be saved"))

    try FileManager.default.removeItem(atPath: app.path("data/purchases.json.lock"))
    let status = try await app.status()
    #expect(status.membership != nil || status.credits == 5)
    try await app.run("simulate", "expect me charged \(charged)", "expect me unfinished 0")
  }
}
