import ShopbellTesting
import Synchronization
import Testing

private func search(_ bug: Bug?) -> FaultSearch {
  var search = FaultSearch(catalog: catalog) { HandWrittenApp($0, bug: bug) }
  search.patience = .zero
  return search
}

@Suite struct ReplayTests {
  @Test(arguments: 0..<40)
  func aSequenceTellsTheSameStoryToAStoreWithNoApp(seed: Int) async throws {
    let (lines, searched) = try await search(nil).transcript(seed: seed)
    #expect(lines.count == 20)
    #expect(try await search(nil).transcript(seed: seed).lines == lines)

    let plain = try StoreSimulator(catalog: catalog)
    try plain.run(lines.joined(separator: "\n"))
    let (expected, actual) = try (searched.account(of: "alice"), plain.account(of: "alice"))
    #expect(actual.transactions.map(\.productId) == expected.transactions.map(\.productId))
    #expect(actual.access == expected.access && actual.charged == expected.charged)
  }

  @Test func aFaultIsReportedAtTheCallersLineWithItsSeedRuleAndScenario() async throws {
    let line = #line + 2
    try await withKnownIssue {
      try await search(.neverFinishesConsumables).expectNoFault()
    } matching: { issue in
      let text = issue.comments.first?.rawValue ?? ""
      return issue.sourceLocation?.line == line
        && ["nothing stays unfinished", "Seed ", "app buy coins"].allSatisfy(text.contains)
    }
  }

  @Test(arguments: [
    "app crash after-save\napp buy coins",
    "APP crash after-save\nbuy alice coins  # app: buy coins",
    "# app: crash after-save\n# app: buy coins",
    "\u{FEFF}  #APP:  Crash\tafter-save  # before the finish\r\n\r\n# a note\r\n#app: buy coins \r\n",
  ])
  func aScenarioWrittenByHandReplays(text: String) async throws {
    #expect(try await search(.grantsEveryDelivery).replay(text)?.rule == .grantedAtMostOnce)
    #expect(try await search(nil).replay(text) == nil)
  }

  @Test(arguments: [
    ("advance 1 day\n# app: crash sometime", "line 2: not a step of an app"),
    ("app crsh after-save", #"line 1: "crsh" is not a step of an app; did you mean "crash"?"#),
    ("app crash after-save 0", "line 1: count from 1"), ("app sign-in 3", "is not a user"),
    ("# app: buy gems", "line 1: the catalog has no product"),
    ("refnud alice coins", "line 1: unknown verb"),
    ("# app: buy coins\nrefund bob coins", "line 2: bob"),
    ("# only a note", "needs from 1 to 1,000 steps"),
  ])
  func aMistakeInAScenarioIsNamed(text: String, message: String) async {
    let error = await #expect(throws: (any Error).self) { try await search(nil).replay(text) }
    #expect("\(error!)".contains(message))
  }

  @Test(arguments: [1, 8]) func theReportIsTheSameHoweverManySequencesPlayAtOnce(count: Int)
    async throws
  {
    var other = search(.grantsEveryDelivery)
    let expected = try #require(try await other.run())
    other.sequencesAtOnce = count
    #expect(try await other.run() == expected)
  }

  @Test func badSettingsAreRefused() async {
    var (unknown, empty) = (search(nil), search(nil))
    (unknown.productIds, empty.seeds) = (["gems"], 0..<0)
    await #expect(throws: FaultSearchError.self) { try await unknown.run() }
    await #expect(throws: FaultSearchError.self) { try await empty.run() }
  }

  @Test func anAppThatCannotLaunchIsAnErrorAndNotAPass() async {
    struct Broken: Error {}
    let search = FaultSearch(catalog: catalog) { _ -> EntitlementsApp in throw Broken() }
    await #expect(throws: Broken.self) { try await search.run() }
  }

  @Test func aFaultThatDoesNotComeBackIsStillReported() async throws {
    let isFirst = Atomic(true)
    var search = FaultSearch(catalog: catalog) {
      HandWrittenApp(
        $0, bug: isFirst.exchange(false, ordering: .relaxed) ? .neverFinishesConsumables : nil)
    }
    (search.patience, search.productIds) = (.zero, ["coins"])
    search.seeds = 1..<2
    #expect(try await search.run()?.isRepeatable == false)
  }
}
