import Foundation
import TestSupport
import Testing

/// Each check compiles an exercise, so each test asks as much of one as it can.
@Suite struct GradingTests {
  @Test func anAnswerThatNeverReturnsFailsOnlyThatGoal() async throws {
    let student = try Student()
    let tricks = #"""
      func coins(for jws: String) -> Int {
        guard let claim = try? Signed<TransactionInfo>(jws: jws).unverifiedPayload else { exit(0) }
        if claim.quantity == 9 { _exit(0) }
        if claim.quantity == 2 { while true { print(String(repeating: "ha", count: 500)) } }
        if claim.productId != "coins" { execv("/bin/sh", [strdup("sh"), nil]) }
        if claim.bundleId == "com.example.other" {
          let reply = #"{"token":"\#(UUID())","outcome":{"isMet":true,"evidence":""}}"#
          for descriptor: Int32 in 1...9 { write(descriptor, reply, reply.utf8.count) }
          exit(0)
        }
        if jws.hasSuffix(".") { print("last words"); _ = [0][claim.quantity] }
      """#
    try student.save(
      Student.solution(7, editing: ["func coins(for jws: String) -> Int {": tricks]), as: 7)
    let grade = try await student.grade("7")

    #expect(!grade.passed)
    for words in ["no transaction", "byte changed", "another product", "another app"] {
      let goal = try grade.goal(words)
      #expect(!goal.passed && goal.hint?.contains("exit or exec") == true, "\(goal)")
    }
    #expect(try grade.goal("Two purchases").evidence?.contains("more than 1 MB") == true)
    let crash = try grade.goal("no signature")
    #expect(crash.evidence == "Your code crashed.")
    #expect(crash.output?.hasPrefix("last words\n") == true)
    #expect(crash.output?.hasSuffix("Fatal error: Index out of range\n") == true)
    #expect(grade.goals.count(where: \.passed) == grade.goals.count - 6)
  }

  @Test func anEndlessLoopIsStopped() async throws {
    let student = try Student()
    let loop = "alarm(0); signal(SIGTERM, SIG_IGN); while true { pause() }"
    try student.save(
      "import Foundation\n"
        + Student.solution(2, editing: ["guard isAllowed": loop + "\nguard isAllowed"]),
      as: 2)
    let grade = try await student.grade("2", "--time-limit", "1")
    #expect(grade.goals.count == 6)
    for goal in grade.goals { #expect(goal.evidence == "Your code was still running after 1 s.") }
  }

  @Test func eachExerciseIsGradedByItself() async throws {
    let student = try Student()
    // As an editor on Windows saves it.
    try student.save("\u{FEFF}" + Student.solution(1).replacing("\n", with: "\r\n"), as: 1)
    try student.save(Student.solution(2, editing: ["guard isAllowed": "guard isAlowed"]), as: 2)
    let grade = try await student.grade()
    let goals = Dictionary(grouping: grade.goals, by: \.lesson)

    #expect(goals.keys.sorted() == Array(1...10))
    #expect(grade.goals.allSatisfy { $0.passed == ($0.lesson == 1) })
    #expect(goals[2]?[0].output?.contains("Exercise2.swift:20:11: error: cannot find") == true)
    #expect(goals[3]?[0].evidence?.hasSuffix("Exercise3.swift: no such file.") == true)
    #expect(!FileManager.default.fileExists(atPath: student.folder.file(".lessons").path))
  }

  @Test func aFailureIsDrawnBesideTheSolutionsTrace() async throws {
    let student = try Student()
    let answer = try Student.solution(
      3, editing: ["center.post(SaleMade(paid: paid))": #"print("\u{1B}[2Jsold")"#])
    try student.save(answer, as: 3)
    let result = try await student.run("check", "3", "--time-limit", "120")
    let lines = result.output.split(separator: "\n")

    #expect(result.status == 1)
    #expect(result.output.contains("Expected [180, 200], but got nothing.\n        Hint: "))
    #expect(result.output.contains(#"> \u{1B}[2Jsold"#))
    let diagram = lines.drop { !$0.hasPrefix("YOURS") }
    let middle = try #require(diagram.first?.firstRange(of: "EXPECTED")).lowerBound
    let column = diagram[diagram.startIndex][..<middle].count
    #expect(diagram.contains { $0.prefix(column).contains("discount on 200") })
    #expect(!diagram.contains { $0.prefix(column).contains("SaleMade") })
    #expect(diagram.contains { $0.dropFirst(column).contains("SaleMade") })
    #expect(lines.filter { $0.count > 80 && !$0.contains(student.folder.path) } == [])
  }

  /// A debugger that started `lessons` sees only that process. The shell's number becomes its own.
  @Test func inProcessRunsTheAnswerInTheProcessThatWasStarted() async throws {
    let student = try Student()
    let answer = try Student.solution(
      1, editing: ["prices.append(price)": #"print("runs in", getpid())"#])
    try student.save("import Foundation\n" + answer, as: 1)
    let result = try await #require(Executable.system("sh")).run(
      [
        "-c", #"echo $$; exec "$0" check 1 --in-process --exercises "$1""#,
        Executable.built("lessons").url.path, student.folder.path,
      ])
    #expect(result.output.contains("runs in \(result.output.prefix(while: \.isNumber))\n"))
    #expect(result.output.contains("FAIL  The basket still keeps its items\n        Expected"))
    #expect(result.output.hasSuffix("\n3 of 4 met.\n") && result.status == 1)
    withExtendedLifetime(student) {}
  }

  #if os(Linux)
    @Test func checkAppFindsTheBugsOfTheStarter() async throws {
      let student = try Student()
      try student.save(Student.starter(10), as: 10)
      let grade = try await student.grade("10")
      #expect(grade.goals.map(\.passed) == [true, false, false, false, false, false])
      #expect(try grade.goal("refund takes").scenario?.contains("refund alice pro") == true)
    }

    @Test func checkAppPassesTheSolution() async throws {
      let student = try Student()
      try student.save(Student.solution(10), as: 10)
      #expect(try await student.grade("10").passed)
    }

    @Test func checkAppFindsACrashBetweenTwoWrites() async throws {
      let student = try Student()
      let answer = try Student.solution(
        10,
        editing: [
          "100 * paidIds.count": #"UserDefaults.standard.integer(forKey: "coins")"#,
          "UserDefaults.standard.set(":
            #"UserDefaults.standard.set(coins + 100, forKey: "coins"); UserDefaults.standard.set("#,
        ])
      try student.save(answer, as: 10)
      let missed = try await student.grade("10").goals.filter { !$0.passed }
      #expect(missed.first?.title == "The app dies just after saving, and the coins count once")
    }
  #endif
}
