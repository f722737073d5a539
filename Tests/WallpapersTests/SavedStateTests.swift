import Foundation
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

struct SavedStateTests {
  struct Saved: Codable {
    var grants: [String: [String: String]]
    var unlocks: [String]
  }

  let app: App

  init() throws { app = try App() }

  func saved(by app: App) throws -> Saved {
    try JSONDecoder().decode(
      Saved.self, from: Data(contentsOf: app.folder.file("data/purchases.json")))
  }

  @Test func editingTheSavedStateUnlocksNothingMore() async throws {
    let stranger = try App()
    try await stranger.run("simulate", "buy me pro.lifetime")
    try await app.run("buy", "credits", "--yes")
    var edited = try saved(by: app)
    edited.grants["copy"] = edited.grants.values.first
    let foreign = try #require(saved(by: stranger).grants.first)
    edited.grants["stranger's"] = foreign.value
    edited.unlocks = try await app.list().filter(\.locked).map(\.id)
    try app.write(JSONEncoder().encode(edited), to: "data/purchases.json")
    let status = try await app.status()
    #expect(status.membership == nil && status.unlocked.count == 5 && status.credits == 0)

    // Putting the file back as it was before a refund does not undo the refund.
    try await app.run("simulate", "refund me credits.5")
    try app.write(JSONEncoder().encode(edited), to: "data/purchases.json")
    #expect(try await app.status().unlocked.isEmpty)
  }

  @Test func aFaultInTheSavedStateIsReportedOnce() async throws {
    try await app.run("buy", "credits", "--yes")
    try FileManager.default.removeItem(atPath: app.path("data/store"))
    #expect(try await app.run("status").errors.ranges(of: "another store signed it").count == 1)
    try app.folder.write("{", to: "data/purchases.json")
    #expect(try await app.run("status", status: 2).errors.ranges(of: "not valid JSON").count == 1)
  }

  @Test func renewalsDoNotPileUp() async throws {
    try await app.run("subscribe", "monthly", "--yes")
    try await app.run("simulate", "advance 1 year")
    try await app.run("simulate", "expect me unfinished 0")
    #expect(try await app.status().membership == "monthly")
    #expect(try saved(by: app).grants.count == 1)
  }

  @Test func runsAtOnceLoseNothing() async throws {
    try await app.run("buy", "credits", "--yes")
    let ids = try await app.list().filter(\.locked).prefix(4).map(\.id)
    try await withThrowingDiscardingTaskGroup { [app] group in
      group.addTask { try await app.run("buy", "credits", "--yes") }
      for id in ids {
        group.addTask { try await app.run("unlock", id) }
        group.addTask { try await app.run("favourite", id) }
      }
    }
    let status = try await app.status()
    #expect(status.credits == 6 && status.unlocked == ids.sorted())
    #expect(try await app.run("list", "--favourites").output.ranges(of: "favourite").count == 4)
  }

  @Test func creditsSurviveAKillAtAnyMoment() async throws {
    try await app.run("status")
    let whole = try await ContinuousClock().measure { try await app.run("buy", "credits", "--yes") }
    for moment in 1...12 {
      let command = app.command(["buy", "credits", "--yes"]).dropFirst()
      _ = try? await App.executable.run(Array(command), timeout: whole * moment / 12)
    }
    let packs = try await app.status().credits / 5
    let charged = Money(thousandths: Int64(packs) * 3990)
    try await app.run("simulate", "expect me charged \(charged)", "expect me unfinished 0")
  }
}
