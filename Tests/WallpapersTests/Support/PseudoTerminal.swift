import Foundation
import TestSupport

/// One thing to do, or to wait for, at an 80×24 terminal.
struct Step {
  let verb: String
  var argument = ""

  static let snapshot = Step(verb: "snapshot")
  static let back = send("\u{7F}")
  static func send(_ keys: String) -> Step { Step(verb: "send", argument: keys) }
  static func see(_ text: String) -> Step { Step(verb: "see", argument: text) }
  static func miss(_ text: String) -> Step { Step(verb: "miss", argument: text) }
  static func background(_ hex: String) -> Step { Step(verb: "background", argument: hex) }
  static func miss(color: String) -> Step { Step(verb: "missColor", argument: color) }
  static func resize(_ size: String) -> Step { Step(verb: "resize", argument: size) }
  static func signal(_ number: Int32) -> Step { Step(verb: "signal", argument: "\(number)") }

  static func run(_ command: [String]) throws -> Step {
    Step(verb: "run", argument: String(decoding: try JSONEncoder().encode(command), as: UTF8.self))
  }
}

struct Sitting: Decodable {
  struct Screen: Decodable {
    let lines: [String]
    let backgrounds: [[String]]
  }

  /// Negative for a signal.
  let status: Int32
  let screens: [Screen]
  let transcript: String
  let modesAreRestored: Bool
}

extension App {
  /// Runs the program in a pseudo-terminal. A step that waits in vain fails the test.
  @discardableResult
  func sit(_ arguments: String..., environment: [String: String] = [:], steps: [Step]) async throws
    -> Sitting
  {
    let script: [String: Any] = [
      "command": command(arguments), "folder": folder.path,
      "steps": steps.map { [$0.verb, $0.argument] },
    ]
    let terminal = [
      "TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "", "XDG_CURRENT_DESKTOP": "",
    ]
    let report = try await python(
      Repository.root.appending(path: "Tests/WallpapersTests/Tools/pseudo_terminal.py").path,
      input: JSONSerialization.data(withJSONObject: script),
      environment: terminal.merging(environment) { $1 })
    return try JSONDecoder().decode(Sitting.self, from: report)
  }
}
