import Foundation
import TestSupport
import Testing

/// Checks must judge behaviour: other right answers pass, and near misses fail for the right reason.
///
/// Each attempt goes into a type of its own, beside its lesson's check. So one small program holds
/// them all, and it links with the libraries that are already built.
@Suite struct AttemptTests {
  private static let course = CourseBuild.sources
  private static let libraries = ["Events", "Receipts", "Simulator", "Store"]
  private static let checkNames = [
    "Observer", "Delegate", "Choosing", "Lifetimes", "Timing", "Queue", "Trust", "Coordinator",
  ]

  @Test(.enabled(if: CourseBuild.isLinkable, "needs a link list"))
  func rightAnswersPassAndNearMissesFail() async throws {
    let folder = try TemporaryFolder()
    let support = try FileManager.default.contentsOfDirectory(
      at: Self.course.appending(path: "Checks/Support"), includingPropertiesForKeys: nil)
    let sources = try support + [folder.write(Self.source(), to: "main.swift")]
    let program = try await CourseBuild.link(sources, in: folder) { $0.contains("/lessons.build/") }

    let verdicts = try await program.run().output.split(separator: "\n")
    #expect(verdicts.count == Attempt.all.count)
    for (attempt, missed) in zip(Attempt.all, verdicts) {
      let isAsExpected = attempt.missedGoal.map { missed.contains($0) } ?? (missed == "[]")
      #expect(isAsExpected, "Lesson \(attempt.lesson), \(attempt.story): missed \(missed)")
    }
  }

  /// A program that prints, for each attempt, the goals that it missed.
  private static func source() throws -> String {
    var source = "import Foundation\n" + libraries.map { "import Shopbell\($0)\n" }.joined()
    for (index, attempt) in Attempt.all.enumerated() {
      var answer = try code(of: "Solutions/Solution\(attempt.lesson).swift")
      for (old, new) in attempt.edits {
        try #require(answer.contains(old), "Solution \(attempt.lesson) no longer has \(old)")
        answer.replace(old, with: new)
      }
      let name = checkNames[attempt.lesson - 1]
      source += """
        struct Attempt\(index) {
        \(answer)
        \(try code(of: "Checks/\(name)Check.swift"))
        }
        print(try await Attempt\(index)().check\(name)().filter { !$0.isMet }.map(\\.title))

        """
    }
    return source
  }

  private static func code(of path: String) throws -> String {
    try String(contentsOf: course.appending(path: path), encoding: .utf8)
      .split(separator: "\n").filter { !$0.hasPrefix("import ") }.joined(separator: "\n")
  }
}
