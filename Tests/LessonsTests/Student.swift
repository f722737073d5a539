import Foundation
import TestSupport
import Testing

/// Runs the real `lessons` on a folder of exercises of its own, which starts empty.
struct Student {
  struct Grade: Decodable {
    struct Goal: Decodable {
      let lesson: Int
      let title: String
      let passed: Bool
      let evidence: String?
      let hint: String?
      let output: String?
      let scenario: String?
    }

    let passed: Bool
    let goals: [Goal]

    func goal(_ words: String) throws -> Goal {
      try #require(goals.first { $0.title.contains(words) })
    }
  }

  static let course: URL = Repository.root.appending(path: "Demo/Lessons")

  let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  static func starter(_ lesson: Int) throws -> String {
    try text(of: "Starters/Exercise\(lesson).swift")
  }

  static func solution(_ lesson: Int, editing edits: KeyValuePairs<String, String> = [:]) throws
    -> String
  {
    var answer = try text(of: "Solutions/Solution\(lesson).swift")
    for (old, new) in edits {
      try #require(answer.contains(old), "Solution \(lesson) no longer has \(old)")
      answer.replace(old, with: new)
    }
    return answer
  }

  static func text(of path: String) throws -> String {
    try String(contentsOf: course.appending(path: path), encoding: .utf8)
  }

  func save(_ text: String, as lesson: Int) throws {
    try folder.write(text, to: "Exercise\(lesson).swift")
  }

  func contents(of name: String) throws -> String {
    try String(contentsOf: folder.file(name), encoding: .utf8)
  }

  @discardableResult
  func run(_ arguments: String...) async throws -> ProcessResult { try await run(arguments) }

  /// Runs `check --json`, with time to spare for a busy machine unless the arguments set a limit.
  func grade(_ arguments: String...) async throws -> Grade {
    let limit = arguments.contains("--time-limit") ? [] : ["--time-limit", "120"]
    let result = try await run(["check", "--json"] + arguments + limit)
    let object = try JSONSerialization.jsonObject(with: result.outputData) as? [String: Any]
    #expect(object?.keys.sorted() == ["goals", "passed"])
    let grade = try JSONDecoder().decode(Grade.self, from: result.outputData)
    #expect(result.status == (grade.passed ? 0 : 1))
    return grade
  }

  private func run(_ arguments: [String]) async throws -> ProcessResult {
    try await Executable.built("lessons").run(
      arguments + ["--exercises", folder.path],
      environment: ["XDG_CACHE_HOME": folder.file("cache").path])
  }
}
