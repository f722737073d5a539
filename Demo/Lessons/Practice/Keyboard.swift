import Foundation

/// Reads keys from standard input as they are pressed, with no Return and no echo.
@MainActor final class Keyboard {
  /// The terminal's own settings. They are written before the signal handlers that read them exist.
  nonisolated(unsafe) private static var original = termios()

  private let isTerminal: Bool
  private var hasEnded = false

  init() {
    isTerminal = tcgetattr(STDIN_FILENO, &Self.original) == 0
    guard isTerminal else { return }
    for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
      signal(number) { number in
        tcsetattr(STDIN_FILENO, TCSANOW, &Keyboard.original)
        signal(number, SIG_DFL)
        raise(number)
      }
    }
    takeTerminal()
  }

  /// Gives the terminal back as it was.
  func close() {
    if isTerminal { tcsetattr(STDIN_FILENO, TCSANOW, &Self.original) }
  }

  /// The next key, if one has been pressed. Escape sequences, as of the arrows, are skipped.
  func nextKey() -> Character? {
    takeTerminal()  // A shell undoes this when it stops the program for Control-Z.
    guard let byte = nextByte() else { return nil }
    guard byte != 0x1B else {
      while nextByte() != nil {}
      return nil
    }
    return Character(Unicode.Scalar(byte))
  }

  private func nextByte() -> UInt8? {
    var request = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    guard !hasEnded, poll(&request, 1, 0) > 0 else { return nil }
    var byte: UInt8 = 0
    hasEnded = read(STDIN_FILENO, &byte, 1) != 1
    return hasEnded ? nil : byte
  }

  private func takeTerminal() {
    guard isTerminal else { return }
    var settings = Self.original
    settings.c_lflag &= ~tcflag_t(ICANON | ECHO)
    tcsetattr(STDIN_FILENO, TCSANOW, &settings)
  }
}
