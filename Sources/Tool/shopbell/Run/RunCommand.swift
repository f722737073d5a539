import CommandLineKit
import Foundation
import ShopbellSimulator

enum RunCommand {
  static let command: Command = Command(
    name: "run",
    summary: "Play a scenario against a simulated store, and print what happens.",
    operands: [.required("SCENARIO", "A scenario file of up to 10 MB, or - for standard input")],
    options: [
      .value("catalog", "FILE", "The .storekit file to sell from (required)"),
      .value("bundle-id", "ID", "The app's bundle id (default \(StoreSimulator.defaultBundleId))"),
      .flag("json", "Print one notification a line, as JSON"),
    ],
    examples: [
      "shopbell run Scenarios/grace-and-retry.scenario --catalog Scenarios/Products.storekit",
      "echo 'buy alice pro.monthly' | shopbell run - --catalog Scenarios/Products.storekit --json",
    ],
    details: """
      \(Scenario.vocabulary)

      With --json:
        Each line has date, customer, notificationType, subtype, status, transaction and
        renewalInfo. Dates are Unix milliseconds, prices are thousandths, and what does not apply
        is null.

      Exit status:
        0  Every line ran.
        1  An expect failed or an action was impossible. That line changed nothing.
        2  The file has mistakes, and nothing ran.
      """
  ) { call in
    guard let catalogPath = call.value("catalog") else {
      throw UsageError("--catalog is missing; give the .storekit file to sell from")
    }
    let store = try StoreSimulator(
      catalog: call.loadCatalog(catalogPath),
      bundleId: call.value("bundle-id") ?? StoreSimulator.defaultBundleId)
    let input = try Input(call.operand("SCENARIO"), limit: Scenario.sizeLimit)
    do {
      let scenario = try Scenario(input.text(), catalog: store.catalog)
      try ScenarioPlayer(store: store, call: call).play(scenario)
      return .done
    } catch let error as ScenarioError {
      call.output.flush()
      for problem in error.problems {
        call.warn("\(input.name):\(problem.line): \(problem.reason)")
      }
      return error.refusal == nil ? .badInput : .no
    }
  }
}
