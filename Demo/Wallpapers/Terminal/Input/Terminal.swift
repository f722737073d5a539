import Foundation

/// The process's terminal: its size, its keys, and the modes that must be undone at the end.
package enum Terminal {
  package enum Input: Sendable {
    case key(Key)
    /// The window changed size or came back from the background, so all of it needs drawing.
    case invalidated
    case closed
  }

  package static var isInteractive: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1 }

  package static var size: Size {
    var window = winsize()
    guard ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &window) == 0, window.ws_col > 0, window.ws_row > 0
    else { return Size(width: 80, height: 24) }
    return Size(width: Int(window.ws_col), height: Int(window.ws_row))
  }

  /// Starts reading single keys, on a thread of its own. Call it once.
  ///
  /// The terminal is put back by ``restore()``, by `exit` and by any signal that ends the process.
  package static func start(fullScreen: Bool, receive: @escaping @Sendable (Input) -> Void) {
    let alerts = TerminalModes.install(fullScreen: fullScreen)
    Thread.detachNewThread { listen(alerts: alerts, receive: receive) }
  }

  package static func restore() { TerminalModes.leave() }

  private static func listen(alerts: Int32, receive: (Input) -> Void) {
    var decoder = KeyDecoder()
    var bytes = [UInt8](repeating: 0, count: 1024)
    var sources = [STDIN_FILENO, alerts].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    while true {
      let ready = poll(&sources, 2, decoder.isWaiting ? 40 : -1)
      if ready == 0 { for key in decoder.pause() { receive(.key(key)) } }
      guard ready > 0 else { continue }
      if sources[1].revents != 0, read(alerts, &bytes, bytes.count) > 0 { receive(.invalidated) }
      guard sources[0].revents != 0 else { continue }
      let count = read(STDIN_FILENO, &bytes, bytes.count)
      if count < 0 && (errno == EINTR || errno == EAGAIN) { continue }
      guard count > 0 else { return receive(.closed) }
      for key in decoder.decode(bytes[..<count]) { receive(.key(key)) }
    }
  }
}
