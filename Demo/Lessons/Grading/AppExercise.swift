import CommandLineKit
import Foundation

/// An exercise of StoreKit code, which the real `shopbell check-app` judges.
@MainActor struct AppExercise {
  private struct Report: Decodable {
    struct Fault: Decodable {
      let rule: String
      let detail: String
      let origin: String
      let scenario: String
      let traceFile: String?
      let outputFile: String?
    }

    let faults: [Fault]
  }

  private static let runtimeVariable: String = "SHOPBELL_APP_RUNTIME"
  private static let timeLimit: Duration = .seconds(300)

  private let file: URL
  private let lesson: Int
  /// Where `check-app` leaves its trace pages.
  private let faultFolder: URL
  private let products: BuildProducts
  private let runtime: String

  init(file: URL, lesson: Int, faultFolder: URL) throws {
    #if !os(Linux)
      throw Obstacle(reason: "check-app needs Linux.", hint: "Do this exercise there.")
    #else
      (self.file, self.lesson, self.faultFolder) = (file, lesson, faultFolder)
      products = try BuildProducts()
      runtime = ProcessInfo.processInfo.environment[Self.runtimeVariable] ?? products.folder.path
    #endif
  }

  private var tool: URL { products.folder.appending(path: "shopbell") }

  /// The products that must be built first, which takes minutes.
  var missingProducts: [String] {
    let hasRuntime =
      runtime != products.folder.path
      || products.folder.appending(path: "libShopbellAppCheck.a").exists
    return (tool.exists ? [] : ["shopbell"]) + (hasRuntime ? [] : ["ShopbellAppCheck"])
  }

  func buildMissingProducts() async throws {
    for product in missingProducts {
      let build = try await Subprocess(command: products.command(building: product)).run()
      guard build.ending == .exited(0) else {
        let log = String(decoding: build.output, as: UTF8.self) + build.errors
        throw CommandError("\(product) did not build:\n\(log.suffix(2000))")
      }
    }
  }

  func results() async throws -> [Verdict.Result] {
    let goals = checks[lesson - 1].goals
    let scratch = try ScratchFolder()
    var replays: [String] = []
    for (index, goal) in goals.enumerated() {
      guard case .scenario(let lines) = goal.method else { continue }
      replays += ["--replay", try scratch.write(lines, to: "\(index).scenario").path]
    }
    let replayed = try await faults(replays, out: "scenarios")
    extendLifetime(scratch)

    var results: [Verdict.Result] = []
    for (index, goal) in goals.enumerated() {
      switch goal.method {
      case .search(let count) where replayed.isEmpty:
        let found = try await faults(["--sequences", "\(count)"], out: "search")
        results.append(result(of: goal, found.first))
      case .search:
        // It would spend seconds on finding the same faults again.
        let outcome = Outcome(
          failure: "The search waits until the scenarios pass.", hint: "Mend the faults above.")
        results.append(Verdict.Result(of: goal, in: lesson, outcome))
      default:
        let fault = replayed.first { $0.origin.hasSuffix("/\(index).scenario") }
        results.append(result(of: goal, fault))
      }
    }
    return results
  }

  private func faults(_ options: [String], out: String) async throws -> [Report.Fault] {
    let app = CourseFile("App").url
    let command = [
      tool.path, "check-app", file.path, app.appending(path: "Driver.swift").path,
      "--catalog", app.appending(path: "Products.storekit").path, "--json",
      "--out", faultFolder.appending(path: out).path,
    ]
    let run = try await Subprocess(
      command: command + options, environment: [Self.runtimeVariable: runtime],
      timeLimit: Self.timeLimit
    ).run()
    if let report = try? JSONDecoder().decode(Report.self, from: run.output) {
      return report.faults
    }
    let details = Checkout.shorteningPaths(in: run.errors)
    // The tool's advice after the errors is for a whole app, and would mislead here.
    let errors = details.split(separator: "\n").filter { $0.contains(": error: ") }
    guard errors.isEmpty else {
      throw Obstacle.notCompiling(errors.joined(separator: "\n"), lesson: lesson)
    }
    throw Obstacle(
      reason: "check-app could not play the app.", details: details,
      hint: "Look for a crash, an exit or a loop with no way out, first of all in Shop's init.")
  }

  private func result(of goal: Goal, _ fault: Report.Fault?) -> Verdict.Result {
    guard let fault else {
      return Verdict.Result(of: goal, in: lesson, Outcome(isMet: true, otherwise: ""))
    }
    let evidence = "It breaks the rule that \(fault.rule): \(fault.detail)."
    let output = fault.outputFile.flatMap { try? String(contentsOfFile: $0, encoding: .utf8) }
    var result = Verdict.Result(
      of: goal, in: lesson, Outcome(failure: evidence), output: output ?? "")
    (result.scenario, result.traceFile) = (fault.scenario, fault.traceFile)
    return result
  }
}
