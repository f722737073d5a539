import Foundation

/// Where a command prints. Safe to use from any thread.
///
/// Text is written as given: pass what came from a file or a user through `terminalSafe`.
package final class Output: @unchecked Sendable {
  /// Standard output. Unless it is a terminal, text waits for a full buffer, `flush()` or the end
  /// of the command.
  package static let standard: Output = Output(descriptor: STDOUT_FILENO, buffering: true)
  /// Standard error, which is never buffered.
  package static let standardError: Output = Output(descriptor: STDERR_FILENO, buffering: false)

  /// Whether a person is watching on a terminal that can move its cursor.
  package let isTerminal: Bool

  private let capacity: Int
  private let sink: @Sendable ([UInt8]) -> Void
  private let lock = NSLock()
  private var buffer: [UInt8] = []

  /// An output that hands its bytes to `sink` once more than `capacity` are waiting.
  package init(
    isTerminal: Bool = false, capacity: Int = 0, sink: @escaping @Sendable ([UInt8]) -> Void
  ) {
    self.isTerminal = isTerminal
    self.capacity = capacity
    self.sink = sink
  }

  private convenience init(descriptor: Int32, buffering: Bool) {
    let isWatched = isatty(descriptor) == 1
    self.init(
      isTerminal: isWatched && ProcessInfo.processInfo.environment["TERM"] != "dumb",
      capacity: buffering && !isWatched ? 1 << 16 : 0
    ) { send($0[...], to: descriptor) }
  }

  /// Prints text and a newline.
  package func line(_ text: String = "") { write(text + "\n") }

  /// Prints text with no newline.
  package func write(_ text: String) { write(bytes: text.utf8) }

  /// Prints raw bytes.
  package func write(bytes: some Sequence<UInt8>) {
    lock.withLock {
      buffer.append(contentsOf: bytes)
      if buffer.count > capacity { drain() }
    }
  }

  /// Sends what is waiting, for a reader who needs it before the command ends.
  package func flush() { lock.withLock(drain) }

  private func drain() {
    guard !buffer.isEmpty else { return }
    sink(buffer)
    buffer.removeAll(keepingCapacity: true)
  }
}

private func send(_ bytes: ArraySlice<UInt8>, to descriptor: Int32) {
  var rest = bytes
  while !rest.isEmpty {
    let count = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
    switch count >= 0 ? 0 : errno {
    case 0:
      rest.removeFirst(count)
    case EINTR, EAGAIN:
      var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
      poll(&request, 1, -1)
    case _ where descriptor == STDERR_FILENO:
      return
    case EPIPE:
      // The reader has seen enough, as with `| head`. End as other tools do, by the signal: status
      // 0 would claim a result that was never reached.
      signal(SIGPIPE, SIG_DFL)
      kill(getpid(), SIGPIPE)
      _exit(128 + SIGPIPE)
    case let code:
      let tool = ProcessInfo.processInfo.processName
      Output.standardError.line("\(tool): cannot write output: \(String(cString: strerror(code)))")
      exit(ExitStatus.badInput.rawValue)
    }
  }
}
