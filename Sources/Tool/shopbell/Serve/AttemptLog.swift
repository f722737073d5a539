import CommandLineKit
import Foundation
import ShopbellEvents
import ShopbellServer
import ShopbellStore

/// Tells of webhook attempts on standard error: all of them on a terminal, and elsewhere, as in a
/// container's log, those that fail.
struct AttemptLog {
  private static let backlogLimit: Int = 10_000

  private let attempts: EventStream<WebhookAttempted>
  private let output: Output

  /// Attempts wait from now until `print()`, so that none comes before the server's URL.
  init(center: EventCenter, to output: Output) {
    attempts = center.stream(of: WebhookAttempted.self, buffering: .newest(Self.backlogLimit))
    self.output = output
  }

  /// Runs until its task is cancelled.
  func print() async {
    for await attempt in attempts
    where output.isTerminal || (!attempt.isDelivered && Self.standardErrorHasRoom) {
      let payload = attempt.notification.unverifiedPayload
      let words = [
        attempt.date.iso8601Text, attempt.customer, payload.notificationType.rawValue,
        payload.subtype?.rawValue, attempt.isDelivered ? "delivered:" : "FAILED:", attempt.detail,
      ]
      output.line(words.compactMap { $0 }.joined(separator: " ").terminalSafe)
    }
  }

  /// A pipe that nobody reads fills up, and a write to it would then never return.
  private static var standardErrorHasRoom: Bool {
    var request = pollfd(fd: STDERR_FILENO, events: Int16(POLLOUT), revents: 0)
    return poll(&request, 1, 0) == 1
  }
}
