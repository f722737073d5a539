import ShopbellEvents

extension EventCenter {
  /// What a diagram calls the death of the app.
  static let crashLabel: String = "CRASH"

  /// Adds an arrow to the trace for something that is neither an event nor a delegate call.
  func draw(
    _ label: String, from sender: String, to receiver: String, answer: String? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    trace?.recordMessage(label, from: sender, to: receiver, answer: answer, file: file, line: line)
  }

  /// Draws what the phone does to the app, and then runs the code that stands for it.
  func draw(_ label: String, file: StaticString = #fileID, line: UInt = #line, work: () -> Void) {
    draw(label, from: "Phone", to: "App", file: file, line: line)
    work()
  }

  func drawCrash(file: StaticString = #fileID, line: UInt = #line) {
    draw(Self.crashLabel, from: "Phone", to: "App", file: file, line: line)
  }
}
