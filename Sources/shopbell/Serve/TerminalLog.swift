import CommandLineKit
import Foundation
import ShopbellEvents
import ShopbellServer
import ShopbellStore

/// Tells a person at the terminal about each webhook attempt.
///
/// Anywhere else it keeps quiet, because a pipe that nobody reads would fill up and stop the server.
final class TerminalLog {
  private let output: Output
  private let observation: EventToken?

  init(center: EventCenter, to output: Output) {
    self.output = output
    guard output.isTerminal else {
      observation = nil
      return
    }
    observation = center.observe(WebhookAttempted.self) { attempt in
      let payload = attempt.notification.unverifiedPayload
      let words = [
        attempt.date.iso8601Text, attempt.customer, payload.notificationType.rawValue,
        payload.subtype?.rawValue, attempt.isDelivered ? "delivered:" : "FAILED:", attempt.detail,
      ]
      output.line(words.compactMap { $0 }.joined(separator: " ").terminalSafe)
    }
  }

  func greet(_ url: URL, options: ServerOptions) {
    guard output.isTerminal else { return }
    let page = "\(url)/\(options.token == nil ? "" : "?token=TOKEN")"
    output.line("Selling for \(options.bundleId.terminalSafe). Open \(page), or stop with Ctrl-C.")
  }
}
