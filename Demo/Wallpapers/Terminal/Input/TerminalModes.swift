import Foundation

/// Switches the terminal's modes on and off, from signal handlers too.
///
/// A handler may not lock or allocate, so the state is static and is written before any handler
/// is installed.
enum TerminalModes {
  // On Linux, Swift takes `termios` to be shorter than the C library does, so `tcgetattr` would
  // write past the end of a variable. These have room to spare, and are never copied.
  nonisolated(unsafe) private static let original: UnsafeMutablePointer<termios> = .allocate(
    capacity: 2)
  nonisolated(unsafe) private static let keyByKey: UnsafeMutablePointer<termios> = .allocate(
    capacity: 2)
  nonisolated(unsafe) private static var isFullScreen: Bool = false
  nonisolated(unsafe) private static var isActive: Bool = false
  nonisolated(unsafe) private static var alertPipe: Int32 = -1

  /// Enters the modes, and returns a descriptor that is readable when the screen needs redrawing.
  static func install(fullScreen: Bool) -> Int32 {
    var ends: [Int32] = [-1, -1]
    pipe(&ends)
    alertPipe = ends[1]
    isFullScreen = fullScreen
    tcgetattr(STDIN_FILENO, original)
    tcgetattr(STDIN_FILENO, keyByKey)
    // Ctrl-C stays a signal, so that it works however busy the program is.
    keyByKey.pointee.c_lflag &= ~tcflag_t(ICANON | ECHO)
    withUnsafeMutableBytes(of: &keyByKey.pointee.c_cc) { controls in
      controls[Int(VMIN)] = 1
      controls[Int(VTIME)] = 0
    }

    for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGSEGV, SIGBUS] {
      signal(number) { number in
        TerminalModes.leave()
        signal(number, SIG_DFL)
        raise(number)
      }
    }
    signal(SIGWINCH) { _ in TerminalModes.send("!", to: TerminalModes.alertPipe) }
    signal(SIGTSTP) { _ in
      let wasActive = TerminalModes.isActive
      TerminalModes.leave()
      raise(SIGSTOP)
      guard wasActive else { return }
      TerminalModes.enter()
      TerminalModes.send("!", to: TerminalModes.alertPipe)
    }
    atexit { TerminalModes.leave() }
    enter()
    return ends[0]
  }

  static func leave() {
    guard isActive else { return }
    isActive = false
    if isFullScreen {
      // End a half-sent sequence or frame, take down the pictures, and let go of the mouse.
      send("\u{18}\u{1B}\\\u{1B}_Ga=d,d=A,q=2\u{1B}\\\u{1B}[0m\u{1B}[2J", to: STDOUT_FILENO)
      send("\u{1B}[?2026l\u{1B}[?1000l\u{1B}[?1006l", to: STDOUT_FILENO)
      // Wrapping, the cursor and the main screen.
      send("\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l", to: STDOUT_FILENO)
    }
    tcsetattr(STDIN_FILENO, TCSANOW, original)
  }

  private static func enter() {
    isActive = true
    tcsetattr(STDIN_FILENO, TCSANOW, keyByKey)
    guard isFullScreen else { return }
    send("\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?1000h\u{1B}[?1006h", to: STDOUT_FILENO)
  }

  private static func send(_ text: StaticString, to descriptor: Int32) {
    _ = write(descriptor, text.utf8Start, text.utf8CodeUnitCount)
  }
}
