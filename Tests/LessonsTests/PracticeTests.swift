import Foundation
import TestSupport
import Testing

@Suite struct PracticeTests {
  @Test(arguments: 1...10) func theExercisesAreTheStarters(lesson: Int) throws {
    #expect(try Student.text(of: "Exercises/Exercise\(lesson).swift") == Student.starter(lesson))
  }

  /// The shell plays the student: it answers each screen, and saves by rename as editors do.
  @Test func watchChecksEachSaveAndMovesOn() async throws {
    let student = try Student()
    try student.save("this is not Swift", as: 1)
    try student.folder.write(Student.solution(1), to: "draft")
    let script = """
      mkfifo keys && exec 3<>keys
      "$0" watch --exercises . <keys | while IFS= read -r line; do
        printf '%s\\n' "$line"
        case $line in
          *"Exercise1.swift, and save.") mv draft Exercise1.swift ;;
          *"Exercise2.swift, and save.") printf hq >&3 ;;
        esac
      done
      """
    let watch = try await #require(Executable.system("sh")).run(
      ["-c", script, Executable.built("lessons").url.path], in: student.folder.url)

    var rest = watch.output[...]
    for sign in [
      "== Exercise 1", "Exercise1.swift:1:", "error: ", "does not compile", "0 of 10 solved",
      "== Exercise 2", "Exercise 1 is solved.", "1 of 10 solved", "Hints for exercise 2",
    ] {
      rest = rest[try #require(rest.firstRange(of: sign), "\(sign) in \(rest)").upperBound...]
    }
    #expect(try await student.run("list").output.contains("Observer  (solved)"))
    #expect(try await student.run("hint").output.contains("\n2/3  "))
    try student.save(Student.starter(1), as: 1)
    #expect(try await !student.run("list").output.contains("(solved)"))
  }

  @Test func hintsComeOneAtATimeAndThenTheSolution() async throws {
    let student = try Student()
    try student.save("{ broken", as: 4)
    for seen in [1, 2, 3, 3] {
      let lines = try await student.run("hint", "4").output.split(separator: "\n")
      #expect(lines.count { $0.dropFirst().hasPrefix("/3") } == seen)
      #expect(lines.filter { $0.count > 80 } == [])
    }
    #expect(try await student.run("solution", "4").output == Student.solution(4))
  }

  @Test func resetKeepsEachVersionOfTheWork() async throws {
    let student = try Student()
    for (number, work) in zip(1..., ["{ first", "{ second"]) {
      try student.save(work, as: 5)
      #expect(try await student.run("reset", "5").output.contains("Exercise5-\(number).swift"))
      #expect(try student.contents(of: "Exercise5.swift") == Student.starter(5))
    }
    #expect(try await !student.run("reset", "5").output.contains("kept"))
    #expect(try student.contents(of: ".lessons/Exercise5-1.swift") == "{ first")
    #expect(try student.contents(of: ".lessons/Exercise5-2.swift") == "{ second")

    try await student.run("reset", "6")
    #expect(try student.contents(of: "Exercise6.swift") == Student.starter(6))
  }

  @Test(arguments: ["", "{\"version\": 1, \"solved\": {", "[1]", "{\"version\": 1}"])
  func damagedProgressIsKeptAndExplainedOnce(text: String) async throws {
    let student = try Student()
    try await student.run("hint")
    try student.folder.write(text, to: ".lessons/progress.json")

    let result = try await student.run("hint")
    #expect(result.status == 0)
    #expect(result.errors.contains("progress.json was damaged, and is kept as progress-1.json"))
    #expect(try student.contents(of: ".lessons/progress-1.json") == text)
    #expect(try await student.run("hint").errors == "")
  }

  @Test func progressOfANewerVersionIsLeftAlone() async throws {
    let student = try Student()
    try await student.run("hint")
    try student.folder.write("{\"version\": 2}", to: ".lessons/progress.json")

    let result = try await student.run("hint")
    #expect(result.status == 0 && result.errors.contains("from a newer version"))
    #expect(try student.contents(of: ".lessons/progress.json") == "{\"version\": 2}")
  }

  @Test(arguments: ["watch", "hint", "solution", "reset"])
  func anUnknownExerciseIsRefused(command: String) async throws {
    let result = try await Student().run(command, "11")
    #expect(result.status == 2 && result.errors.contains("from 1 to 10"))
  }
}
