extension Output {
  /// Shows a short status in place of the last one. Files and pipes get nothing.
  package func showProgress(_ status: String) {
    guard isTerminal else { return }
    // Wrapping is off meanwhile, because only the cursor's own line can be erased.
    write("\r\u{1B}[K\u{1B}[?7l\(status.terminalSafe)\u{1B}[?7h")
    flush()
  }

  /// Erases the status. Call it before printing anything else.
  package func clearProgress() {
    guard isTerminal else { return }
    write("\r\u{1B}[K")
    flush()
  }
}
