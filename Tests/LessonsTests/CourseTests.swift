import Foundation
import TestSupport
import Testing

private let lessons = Executable.built("lessons")

@Suite struct CourseTests {
  @Test func theOutputIsTheSameEveryTime() async throws {
    let first = try await lessons.run(["all"])
    #expect(first.status == 0)
    #expect(first.errors == "")
    #expect(first.output.components(separatedBy: "\n-- Trace -").count == 11)
    for zone in ["UTC", "Asia/Tokyo", "America/Lima", "Europe/Oslo"] {
      #expect(try await lessons.run(["all"], environment: ["TZ": zone]).output == first.output)
    }
  }

  @Test(arguments: ["all", "list", "--help"])
  func everythingFitsEightyColumns(command: String) async throws {
    let lines = try await lessons.run([command]).output.split(separator: "\n")
    #expect(lines.count > 8)
    #expect(lines.filter { $0.count > 80 } == [])
  }

  @Test func eachSlideIsOneScreenOfItsOwnFile() async throws {
    let sections = try await lessons.run(["all"]).output.components(separatedBy: "\n-- ")
    let slides = sections.filter { $0.hasPrefix("Demo/") }.map { $0.split(separator: "\n") }
    #expect(slides.count == 12)
    for slide in slides {
      let file = Repository.root.appending(path: slide[0].prefix { $0 != " " })
      let source = try String(contentsOf: file, encoding: .utf8).split(
        separator: "\n", omittingEmptySubsequences: false)
      let body = source.drop { !$0.contains("func ") }.dropFirst().dropLast(2)
      #expect(slide.dropFirst().map { $0.dropFirst(2) } == Array(body))
      #expect(body.count <= 44, "\(file.lastPathComponent)")
    }
  }

  /// What each lesson's closing words tell the student to look for, in order.
  @Test(arguments: [
    (1, ["Clerk: Hello, Bob.\nDog: Woof!\nClerk: Hello, Carol.\n\n", "(nobody heard)"]),
    (
      2,
      ["Giving up.", "Here is your file.", "Attempt 2 failed.\nGiving up.", "no delegate", "<.."]
    ),
    (3, ["delegate:\n  Toolbar turns red.", "Canvas turns blue.\n  Toolbar turns blue."]),
    (4, ["closed.\nStill alive: LeakyScreen", "TidyScreen\n", "-x|", "(no delegate, so false)"]),
    (
      5,
      [
        "SoldOut.\nSign: One sold.\nSign: Sold out.\nReader: 20\nReader: 30", "Reader\n",
        "(caused by 3)",
      ]
    ),
    (
      6,
      [
        "dies before", "then finishes.\nAlice launches the app.\nShe paid 0.99", "Store\n",
        "6. buy coins", "7. TransactionsUpdated: coins purchased", "CRASH", "relaunch",
        "deliver coins", "12. TransactionsUpdated: coins purchased", "14. finish ", "relaunch",
        "nothing owed", "Apple's: I have the coins.\nA launch with ours",
        "purchase:\nOurs: I have the coins.\n\n",
      ]
    ),
    (
      7,
      [
        "Verified: a quantity of 1.\nRefused: invalid-signature.\nRefused: untrusted-root.\n"
          + "Verified, but paid already.", "1. real", "2. pay", "3. edited", "5. replayed",
      ]
    ),
    (8, ["ClosedShop, a tap leads to the apology", "to the picture", "EntitlementsChanged"]),
    (
      9,
      [
        "Showing nothing.\n100 ms pass.\n300 ms pass.\nSearch: Asking the server for dusk.\n"
          + "Screen: Showing dusk.png.\n100 ms pass.\n300 ms pass.\n\n",
        "discarded by debounce", "discarded by debounce", "discarded by removeDuplicates",
      ]
    ),
    (
      10,
      [
        "no charge is granted twice", "Played again: 2 of coins granted, but 1 paid for",
        "buy coins?", "save packs = 1", "deliver coins", "save packs = 2",
      ]
    ),
  ])
  func eachLessonShowsItsPoint(number: Int, signs: [String]) async throws {
    let output = try await lessons.run(["\(number)"]).output
    var rest = output[try #require(output.firstRange(of: "\n-- Output")).upperBound...]
    for sign in signs {
      rest = rest[try #require(rest.firstRange(of: sign), "\(sign) in \(rest)").upperBound...]
    }
  }

  @Test(arguments: ["0", "11", "99", "-1"]) func anUnknownLessonIsRefused(word: String) async throws
  {
    let result = try await lessons.run([word, "--step"])
    #expect(result.status == 2)
    #expect(result.errors == "lessons: there is no lesson \"\(word)\"; they go from 1 to 10\n")
  }

  @Test func steppingStopsBeforeTheRunAndSurvivesTheEndOfInput() async throws {
    let result = try await lessons.run(["2", "--step", "--mermaid"])
    #expect(result.status == 0)
    #expect(result.output.contains("C. All three\n(Press Return to run it.)\n-- Output"))
    #expect(result.output.contains("sequenceDiagram\n  participant p1 as Downloader"))
  }
}
