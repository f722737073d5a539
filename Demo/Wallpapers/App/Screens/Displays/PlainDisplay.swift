import CommandLineKit
import TerminalKit

/// For screen readers: no pictures and no cursor movement, and one line for each change.
@MainActor
final class PlainDisplay: Display {
  private let coordinator: Coordinator
  private let output: Output
  private weak var page: (any Page)?
  private var summary: [String] = []
  private var standing: String = ""
  private var focus: String = ""

  init(_ coordinator: Coordinator, output: Output) {
    self.coordinator = coordinator
    self.output = output
    output.line(Shop.disclaimer)
  }

  func receive(_ input: Terminal.Input) {}

  func show() {
    let news = coordinator.takeNews()
    // How much of a job is done at any one frame is a matter of chance, so only its end is told.
    let lines =
      coordinator.isMidway ? news : coordinator.trace.takeSentences() + news + takeChanges()
    for line in lines where !line.isEmpty { output.line(line.terminalSafe) }
    output.flush()
  }

  private func takeChanges() -> [String] {
    let (top, standing) = (coordinator.top, coordinator.context.shop.account.standing)
    defer { (page, summary, focus, self.standing) = (top, top.summary, top.focus, standing) }
    let lines = standing == self.standing ? [] : [standing]
    guard top !== page else {
      return lines + top.summary.filter { !summary.contains($0) }
        + (top.focus == focus ? [] : [top.focus])
    }
    let keys = top.hints.map { "\($0.key): \($0.action)" }.joined(separator: ", ")
    return lines + ["\(top.title)."] + top.summary + ["Keys. \(keys).", top.focus]
  }
}
