import Foundation
import TestSupport

/// Runs the real command, against the runtime that was built with the tests.
struct CheckApp {
  struct Report: Decodable {
    struct Fault: Decodable {
      let rule: String
      let detail: String
      let situation: String?
      let scenario: String
      let scenarioFile: String?
      let traceFile: String?
    }

    struct Coverage: Decodable {
      let fixedCases: Int
      let randomSequences: Int
      let exercised: [String: Int]
      let notExercised: [String: String]
    }

    let faults: [Fault]
    let coverage: Coverage
    let notices: [String]
  }

  /// The command's working folder.
  let folder: TemporaryFolder
  var files: [String]
  var catalog = Repository.root.appending(path: "Scenarios/Products.storekit").path
  var environment: [String: String]

  /// The paths are relative to the repository.
  init(_ paths: String..., environment: [String: String] = [:]) throws {
    folder = try TemporaryFolder()
    files = paths.map { Repository.root.appending(path: $0).path }
    self.environment = environment.merging([
      "SHOPBELL_APP_RUNTIME": Executable.productsFolder.path,
      "XDG_CACHE_HOME": Executable.productsFolder.appending(path: "test-cache").path,
    ]) { given, _ in given }
  }

  func run(_ options: [String] = []) async throws -> ProcessResult {
    try await Executable.built("shopbell").run(
      ["check-app"] + files + ["--catalog", catalog] + options, environment: environment,
      in: folder.url)
  }

  func report(_ options: [String] = []) async throws -> Report {
    struct Failure: Error { let errors: String }
    let result = try await run(["--json"] + options)
    guard result.status != 2 else { throw Failure(errors: result.errors) }
    return try JSONDecoder().decode(Report.self, from: result.outputData)
  }

  /// Semicolons part the lines.
  func replay(_ lines: String, _ options: [String] = []) async throws -> Report {
    let file = try folder.write(lines.replacing(";", with: "\n"), to: "test.scenario")
    return try await report(["--replay", file.path] + options)
  }
}
