import Foundation
import TestSupport
import Testing

@Suite struct RunCommandTests {
  private func run(_ scenario: String, _ options: String...) async throws -> ProcessResult {
    try await Executable.built("shopbell").run(
      ["run", "-", "--catalog", "Scenarios/Products.storekit"] + options,
      input: Data(scenario.utf8),
      in: Repository.root)
  }

  @Test func jsonHasOneNotificationALineInApplesNames() async throws {
    let result = try await run(
      "start 2027-01-31T10:00:00Z\nbuy alice pro.monthly\nadvance 1 month", "--json")
    let lines = try result.output.split(separator: "\n").map {
      try #require(JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any])
    }
    #expect(result.status == 0)
    #expect(lines.map { $0["notificationType"] as? String } == ["SUBSCRIBED", "DID_RENEW"])
    #expect(lines.map { $0["subtype"] as? String } == ["INITIAL_BUY", nil])
    #expect(lines.map { $0["date"] as? Int } == [1_801_389_600_000, 1_803_808_800_000])
    #expect(lines[1]["customer"] as? String == "alice" && lines[1]["status"] as? Int == 1)
    #expect((lines[1]["transaction"] as? [String: Any])?["price"] as? Int == 9990)
    #expect((lines[1]["renewalInfo"] as? [String: Any])?["autoRenewStatus"] as? Int == 1)
  }

  @Test func theTimelineShowsDateCustomerMoneyAndAccess() async throws {
    let rows = try await run("buy alice unlock\nadvance 1 day\nrefund alice unlock").output
      .split(separator: "\n").map { $0.split(separator: /\ {2,}/) }
    #expect(rows[1] == ["2027-01-01 00:00:00", "alice", "buys unlock", "19.99 USD", "unlock"])
    #expect(rows[2].suffix(2) == ["-19.99 USD", "none"])
  }

  @Test(arguments: [
    ("expect alice has unlock", 1, "expected alice to have unlock"),
    ("cancel alice pro.monthly", 1, "has no subscription"), ("by alice coins", 2, "did you mean"),
  ])
  func aProblemNamesItsLineAndSetsTheStatus(line: String, status: Int32, text: String) async throws
  {
    let result = try await run("buy alice coins\n\(line)")
    #expect(result.status == status)
    #expect(result.errors.contains("standard input:2: ") && result.errors.contains(text))
    #expect(result.output.isEmpty == (status == 2))
  }

  @Test func aCheckOnAMistypedCustomerGetsAWarning() async throws {
    let result = try await run("buy alice unlock\nexpect alcie lacks unlock")
    #expect(result.status == 0 && result.errors.contains(#"did you mean "alice"?"#))
    #expect(try await run("buy a unlock\nexpect b lacks unlock").errors.isEmpty)
  }

  @Test func helpListsTheVocabulary() async throws {
    #expect(try await run("", "--help").output.contains("reverse-refund CUSTOMER PRODUCT"))
  }
}
