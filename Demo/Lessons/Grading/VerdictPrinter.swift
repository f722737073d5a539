import CommandLineKit
import Foundation

/// Prints a verdict for a person. All that came from the student's code is made safe first.
struct VerdictPrinter {
  private static let indent: String = "        "
  private static let outputLineLimit: Int = 8

  let output: Output

  /// The width of the page: the terminal's, from 80 to 100 columns.
  private var columns: Int {
    var size = winsize()
    guard output.isTerminal, ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0 else { return 80 }
    return min(max(Int(size.ws_col), 80), 100)
  }

  /// The width at which two diagrams fit side by side, or the least that a diagram can have.
  var diagramWidth: Int { max(40, (columns - TraceComparison.gutter) / 2) }

  /// Explains every failure, and draws the first.
  func printInFull(_ verdict: Verdict) {
    if let obstacle = verdict.obstacle { return print(obstacle) }
    printBlock(verdict.warnings)
    var lastPrinted: String?
    for result in verdict.results {
      printTitle(of: result)
      // One print in an exercise often runs for every goal.
      if result.output != lastPrinted { printOutput(of: result) }
      lastPrinted = result.output
      printExplanation(of: result)
    }
    if let failure = verdict.results.first(where: { !$0.passed }) { draw(failure) }
  }

  /// Explains only the first failure, and last, so that it is in sight on a short screen.
  func printBriefly(_ verdict: Verdict) {
    if let obstacle = verdict.obstacle { return print(obstacle) }
    for result in verdict.results { printTitle(of: result) }
    guard let failure = verdict.results.first(where: { !$0.passed }) else { return }
    draw(failure)
    output.line()
    printBlock(verdict.warnings)
    printTitle(of: failure)
    printOutput(of: failure)
    printExplanation(of: failure)
  }

  /// Prints a paragraph in green or red, if a terminal shows it and the student wants color.
  func printMarked(_ text: String, label: String = "", isGood: Bool) {
    let hasColor = output.isTerminal && ProcessInfo.processInfo.environment["NO_COLOR"] == nil
    if hasColor { output.write(isGood ? "\u{1B}[32m" : "\u{1B}[31m") }
    output.paragraph(text, label: label)
    if hasColor { output.write("\u{1B}[0m") }
  }

  private func print(_ obstacle: Obstacle) {
    printBlock(obstacle.details)
    printMarked(obstacle.reason, label: "FAIL  ", isGood: false)
    output.paragraph(obstacle.hint, label: Self.indent + "Hint: ")
  }

  private func printTitle(of result: Verdict.Result) {
    printMarked(result.title, label: result.passed ? "ok    " : "FAIL  ", isGood: result.passed)
  }

  private func printExplanation(of result: Verdict.Result) {
    guard let evidence = result.evidence, let hint = result.hint else { return }
    output.paragraph(evidence.terminalSafe, label: Self.indent)
    output.paragraph(hint.terminalSafe, label: Self.indent + "Hint: ")
  }

  private func printOutput(of result: Verdict.Result) {
    let lines = (result.output ?? "").split(separator: "\n")
    for line in lines.prefix(Self.outputLineLimit) {
      output.line(Self.indent + "> " + String(line.prefix(200)).terminalSafe)
    }
    if lines.count > Self.outputLineLimit { output.line(Self.indent + "> (and more)") }
  }

  private func printBlock(_ text: String) {
    guard !text.isEmpty else { return }
    for line in text.split(whereSeparator: \.isNewline) {
      output.line(String(line.prefix(400)).replacing("\t", with: " ").terminalSafe)
    }
    output.line()
  }

  private func draw(_ failure: Verdict.Result) {
    var lines = failure.scenario?.split(separator: "\n").map { "  \($0)" } ?? []
    if let page = failure.traceFile { lines.append("Trace: " + Checkout.shorteningPaths(in: page)) }
    if let trace = failure.trace, let expected = failure.expectedTrace, trace != expected {
      lines = TraceComparison(yours: trace, expected: expected).lines(within: columns)
    }
    guard !lines.isEmpty else { return }
    output.line()
    output.heading(failure.scenario == nil ? "The first failure" : "The steps of the first failure")
    for line in lines { output.line(line.terminalSafe) }
  }
}
