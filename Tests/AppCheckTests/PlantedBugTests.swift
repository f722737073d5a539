import Foundation
import TestSupport
import Testing

/// A whole search of each bug is too slow for CI, and is left to Benchmarks/check-app/accuracy.py.
/// These tests replay each bug's steps, and search a part of the cases for the correct apps.
@Suite(.serialized) struct PlantedBugTests {
  private static let folder: String = "Tests/Fixtures/apps"
  private static let apps: [String] = Set(PlantedBug.found.map(\.app)).sorted()

  private func check(_ app: String, with bug: String? = nil) throws -> CheckApp {
    var environment = ["SAMPLE_APP": app]
    environment["SAMPLE_BUG"] = bug
    return try CheckApp(Self.folder, environment: environment)
  }

  private func brokenRules(of bug: PlantedBug) async throws -> [String] {
    try await check(bug.app, with: bug.name).replay(bug.steps).faults.map(\.rule)
  }

  @Test func everyBugIsListed() throws {
    let file = Repository.root.appending(path: "\(Self.folder)/Bug.swift")
    let planted = try String(contentsOf: file, encoding: .utf8).matches(of: /\n  case (\w+)/)
    let listed = (PlantedBug.found + PlantedBug.missed).map(\.name)
    #expect(planted.map { String($0.1) }.sorted() == listed.sorted())
  }

  @Test(arguments: PlantedBug.found) func aBugBreaksItsRule(bug: PlantedBug) async throws {
    #expect(try await brokenRules(of: bug) == [bug.rule.rawValue])
  }

  @Test(arguments: PlantedBug.missed) func aKnownMiss(bug: PlantedBug) async throws {
    let rules = try await brokenRules(of: bug)
    withKnownIssue("the check does not see this bug") { #expect(rules == [bug.rule.rawValue]) }
  }

  @Test(arguments: apps) func aCorrectAppPassesTheStepsOfItsBugs(app: String) async throws {
    let command = try check(app)
    let bugs = (PlantedBug.found + PlantedBug.missed).filter { $0.app == app }
    let options = try bugs.flatMap { bug in
      let lines = bug.steps.replacing(";", with: "\n")
      return ["--replay", try command.folder.write(lines, to: "\(bug).scenario").path]
    }
    #expect(try await command.report(options).faults.map(\.scenario) == [])
  }

  @Test(arguments: apps) func aCorrectAppPassesASearch(app: String) async throws {
    let report = try await check(app).report(["--sequences", "34", "--shard", "1/17"])
    #expect(report.faults.map { "\($0.detail)\n\($0.scenario)" } == [])
    #expect(report.coverage.fixedCases > 0 && report.coverage.randomSequences > 0)
  }

  @Test func theSearchFindsABugByItself() async throws {
    let report = try await check("weather", with: "tipsNotFinished")
      .report(["--product", "coins", "--sequences", "0", "--shard", "1/17"])
    #expect(Set(report.faults.map(\.rule)) == [PlantedBug.Rule.unfinished.rawValue])
  }
}
