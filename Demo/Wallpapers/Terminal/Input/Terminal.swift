import Foundation

/// The process's terminal: its size, its keys, and the modes that must be undone at the end.
package enum Terminal {
  package enum Input: Equatable, Sendable {
    case key(Key)
    case click(Point)
    /// One notch. A positive step is downwards.
    case wheel(Point, step: Int)
    /// The reply to ``TerminalAnswers/questions``.
    case answered(TerminalAnswers)
    /// The window changed size or came back from the background, so all of it needs drawing.
    case invalidated
    case closed
  }

  package static var isInteractive: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1 }

  package static var size: Size {
    Size(width: Int(window?.ws_col ?? 80), height: Int(window?.ws_row ?? 24))
  }

  /// The pixels of a cell. Many terminals leave these at zero.
  package static var cellSize: Size? {
    window.map { Size(width: Int($0.ws_xpixel / $0.ws_col), height: Int($0.ws_ypixel / $0.ws_row)) }
  }

  private static var window: winsize? {
    var window = winsize()
    let isKnown = ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &window) == 0
    return isKnown && window.ws_col > 0 && window.ws_row > 0 ? window : nil
  }

  /// Asks the terminal what it can do, and waits up to a second for each part of its answer.
  ///
  /// It does not ask from the background, or when that would swallow keys that were typed ahead.
  package static func ask(through send: (String) -> Void) -> TerminalAnswers {
    guard isInteractive, tcgetpgrp(STDIN_FILENO) == getpgrp() else { return TerminalAnswers() }
    _ = TerminalModes.install(fullScreen: false)
    defer { restore() }
    var source = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    guard poll(&source, 1, 0) == 0 else { return TerminalAnswers() }
    // A terminal that does not know a question may print it, so the line is wiped afterwards.
    send(TerminalAnswers.questions + "\r\u{1B}[K")
    var (decoder, byte) = (InputDecoder(), UInt8(0))
    while poll(&source, 1, 1000) > 0, read(STDIN_FILENO, &byte, 1) == 1 {
      if case .answered(let answers) = decoder.decode([byte]).last { return answers }
    }
    return TerminalAnswers()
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
    var decoder = InputDecoder()
    var bytes = [UInt8](repeating: 0, count: 1024)
    var sources = [STDIN_FILENO, alerts].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    while true {
      let ready = poll(&sources, 2, decoder.isWaiting ? 40 : -1)
      if ready == 0 { decoder.pause().forEach(receive) }
      guard ready > 0 else { continue }
      if sources[1].revents != 0, read(alerts, &bytes, bytes.count) > 0 { receive(.invalidated) }
      guard sources[0].revents != 0 else { continue }
      let count = read(STDIN_FILENO, &bytes, bytes.count)
      if count < 0 && (errno == EINTR || errno == EAGAIN) { continue }
      guard count > 0 else { return receive(.closed) }
      decoder.decode(bytes[..<count]).forEach(receive)
    }
  }
}
