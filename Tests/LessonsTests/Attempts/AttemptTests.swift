import Foundation
import TestSupport
import Testing

/// Checks must judge behaviour: other right answers pass, and near misses fail for the right reason.
///
/// Each attempt goes into a type of its own, beside its lesson's check. So one small program holds
/// them all, and it links with the libraries that are already built.
@Suite struct AttemptTests {
  private static let course = Repository.root.appending(path: "Demo/Lessons")
  private static let products = Executable.productsFolder
  private static let linkList = products.appending(path: "lessons.product/Objects.LinkFileList")
  private static let libraries = ["Events", "Receipts", "Simulator", "Store"]
  private static let checkNames = [
    "Observer", "Delegate", "Choosing", "Lifetimes", "Timing", "Queue", "Trust", "Coordinator",
  ]

  @Test(.enabled(if: FileManager.default.fileExists(atPath: linkList.path), "needs a link list"))
  func rightAnswersPassAndNearMissesFail() async throws {
    let folder = try TemporaryFolder()
    let program = folder.file("attempts")
    let support = try FileManager.default.contentsOfDirectory(
      at: Self.course.appending(path: "Checks/Support"), includingPropertiesForKeys: nil)
    let sources = try support + [folder.write(Self.source(), to: "main.swift")]
    let objects = try String(contentsOf: Self.linkList, encoding: .utf8)
      .split(separator: "\n").filter { !$0.contains("/lessons.build/") }.joined(separator: "\n")
    let build = try await #require(Executable.system("swiftc")).run(
      sources.map(\.path) + [
        "@" + folder.write(objects, to: "objects").path, "-lcrypto", "-o", program.path,
        "-swift-version", "6", "-suppress-warnings", "-wmo",
        "-I", Self.products.appending(path: "Modules").path,
        "-I", Repository.root.appending(path: "Sources/COpenSSL").path,
        "-module-cache-path", Self.products.appending(path: "ModuleCache").path,
      ], timeout: .seconds(600))
    try #require(build.status == 0, "\(build.errors)")

    let verdicts = try await Executable(url: program).run().output.split(separator: "\n")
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
