import CommandLineKit

/// For screen readers: no pictures and no cursor movement, and one line for each change.
@MainActor
struct PlainDisplay: Display {
  private let output: Output
  private weak var page: (any Page)?
  private var summary: [String] = []
  private var standing: String = ""
  private var focus: String = ""

  init(output: Output) {
    self.output = output
    output.line(Shop.disclaimer)
  }

  func invalidate() {}

  mutating func show(_ coordinator: Coordinator, news: [String]) {
    guard let top = coordinator.pages.last else { return }
    let standing = coordinator.context.shop.account.standing
    var lines = news
    if standing != self.standing { lines.append(standing) }
    if top !== page {
      let keys = top.hints.map { "\($0.key): \($0.action)" }.joined(separator: ", ")
      lines += ["\(top.title)."] + top.summary + ["Keys. \(keys).", top.focus]
    } else {
      lines += top.summary.filter { !summary.contains($0) }
      if top.focus != focus { lines.append(top.focus) }
    }
    for line in lines where !line.isEmpty { output.line(line.terminalSafe) }
    output.flush()
    (page, summary, focus, self.standing) = (top, top.summary, top.focus, standing)
  }
}
