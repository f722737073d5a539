import Foundation
import TestSupport
import Testing

@Suite(.serialized) struct LinuxCopiesTests {
  private let app: CheckApp

  init() throws { app = try CheckApp("Tests/Fixtures/xcode-only") }

  @Test(arguments: [[], ["--swift-version", "6", "--main-actor"]])
  func selectorsAndConditionsMeanWhatTheyDoInXcode(options: [String]) async throws {
    let lines = "app restore; = 12; advance 1 hour; = 123; advance 1 hour; = 1234"
    let report = try await app.replay(
      lines.replacing("= ", with: "app expect units coins "), options)
    #expect(report.faults.map(\.detail) == [])
  }

  @Test func aLineAfterTheViewsKeepsItsNumber() async throws {
    let lines = try String(contentsOfFile: app.files[0] + "/Shop.swift", encoding: .utf8)
      .components(separatedBy: "\n")
    let number = try #require(lines.firstIndex { $0.contains("lastLine") }) + 1
    #expect(try await app.replay("app expect units coins \(number)").faults.map(\.detail) == [])
  }

  @Test func whatIsLeftOutIsNamed() async throws {
    let scenario = try app.folder.write("app restore", to: "test.scenario")
    let errors = try await app.run(["--replay", scenario.path]).errors
    #expect(errors.contains("nothing stands in for Crashes. "))
    #expect(errors.contains("left out the views in Shop.swift. "))
    #expect(errors.contains("left out the @main type of ShopApp.swift"))
  }
}
