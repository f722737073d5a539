import TerminalKit

/// Shows what the coordinator holds.
@MainActor
protocol Display {
  func show()
  /// Takes input that concerns the screen itself: a new size, the terminal's answers, the wheel.
  func receive(_ input: Terminal.Input)
}
