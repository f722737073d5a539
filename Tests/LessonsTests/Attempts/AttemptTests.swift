import Foundation
import TestSupport
import Testing

/// Checks must judge behaviour: other right answers pass, and near misses fail for the right reason.
///
/// Each attempt goes into a type of its own, beside its lesson's check. So one small program holds
/// them all, and it links with the libraries that are already built.
@Suite struct AttemptTests {
  @Test func rightAnswersPassAndNearMissesFail() async throws {
    let folder = try TemporaryFolder()
    let verdicts = try await Self.program(in: folder).run().output.split(separator: "\n")
    #expect(verdicts.count == Attempt.all.count)
    for (attempt, missed) in zip(Attempt.all, verdicts) {
      let isAsExpected = attempt.missedGoal.map { missed.contains($0) } ?? (missed == "[]")
      #expect(isAsExpected, "Lesson \(attempt.lesson), \(attempt.story): missed \(missed)")
    }
  }

  private static func program(in folder: TemporaryFolder) async throws -> Executable {
    let products = Executable.productsFolder
    let objects = try String(
      contentsOf: products.appending(path: "lessons.product/Objects.LinkFileList"), encoding: .utf8
    ).split(separator: "\n").filter { !$0.contains("/lessons.build/") }
    let list = try folder.write(objects.joined(separator: "\n"), to: "objects")
    let build = try await #require(Executable.system("swiftc")).run(
      [
        folder.write(source(), to: "main.swift").path, "@" + list.path, "-lcrypto",
        "-o", folder.file("program").path, "-swift-version", "6", "-suppress-warnings",
        "-I", products.appending(path: "Modules").path,
        "-I", Repository.root.appending(path: "Sources/CLibraries/COpenSSL").path,
        "-module-cache-path", products.appending(path: "ModuleCache").path,
      ])
    try #require(build.status == 0, "\(build.errors)")
    return Executable(url: folder.file("program"))
  }

  /// A program that prints, for each attempt, the goals that it missed.
  private static func source() throws -> String {
    var source = """
      import Foundation
      import LessonKit
      import ShopbellEvents
      import ShopbellReceipts
      import ShopbellSimulator
      import ShopbellStore

      func printMissed(of check: Check) async {
        var missed: [String] = []
        for goal in check.goals where await !goal.run().isMet { missed.append(goal.title) }
        print(missed)
      }

      """
    for (index, attempt) in Attempt.all.enumerated() {
      let code = try attempt.text() + Student.text(of: "Checks/Check\(attempt.lesson).swift")
      source += """
        struct Attempt\(index) {
        \(code.split(separator: "\n").filter { !$0.hasPrefix("import ") }.joined(separator: "\n"))
        }
        await printMissed(of: Attempt\(index)().check\(attempt.lesson)())

        """
    }
    return source
  }
}
