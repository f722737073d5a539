import Foundation
import TestSupport
import Testing

/// One thing to do, or to wait for, at an 80×24 terminal.
struct Step {
  let verb: String
  var argument = ""

  static let snapshot = Step(verb: "snapshot")
  static let clickAgain = Step(verb: "clickAgain")
  static let back = send("\u{7F}")
  static func send(_ keys: String) -> Step { Step(verb: "send", argument: keys) }
  static func see(_ text: String) -> Step { Step(verb: "see", argument: text) }
  static func miss(_ text: String) -> Step { Step(verb: "miss", argument: text) }
  static func background(_ hex: String) -> Step { Step(verb: "background", argument: hex) }
  static func miss(color: String) -> Step { Step(verb: "missColor", argument: color) }
  static func click(_ text: String) -> Step { Step(verb: "click", argument: text) }
  static func wheel(_ notches: Int, column: Int = 5) -> Step {
    send(String(repeating: "\u{1B}[<\(notches < 0 ? 64 : 65);\(column);5M", count: abs(notches)))
  }
  static func resize(_ size: String) -> Step { Step(verb: "resize", argument: size) }
  static func signal(_ number: Int32) -> Step { Step(verb: "signal", argument: "\(number)") }

  static func run(_ command: [String]) throws -> Step {
    Step(verb: "run", argument: String(decoding: try JSONEncoder().encode(command), as: UTF8.self))
  }
}

struct Sitting: Decodable {
  struct Screen: Decodable {
    /// One for each cell. The second cell of a wide character is empty.
    let characters: [[String]]
    let backgrounds: [[String]]

    var lines: [String] { characters.map { $0.joined() } }
  }

  /// Negative for a signal.
  let status: Int32
  let screens: [Screen]
  /// How many images the terminal still holds.
  let imagesLeft: Int
  let transcript: String
  let modesAreRestored: Bool
}

extension App {
  /// Publishes tiny pictures as "mine", which a debug build shows much sooner than it paints.
  func publishFlat(_ names: [String]) async throws {
    for name in names { try write(flatPNG([200, 30, 30]), to: "mine/\(name).png") }
    try await run("publish", "mine", "--paid")
  }

  /// Runs the program in a pseudo-terminal. A step that waits in vain fails the test.
  /// `Tools/graphics.py` lists the kinds of terminal.
  @discardableResult
  func sit(
    _ arguments: String..., terminal kind: String = "cells", environment: [String: String] = [:],
    steps: [Step]
  ) async throws
    -> Sitting
  {
    let script: [String: Any] = [
      "command": command(arguments), "folder": folder.path, "terminal": kind,
      "steps": steps.map { [$0.verb, $0.argument] },
    ]
    let terminal = [
      "TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "", "XDG_CURRENT_DESKTOP": "",
      "PYTHONDONTWRITEBYTECODE": "1",
    ]
    let report = try await python(
      Repository.root.appending(path: "Tests/WallpapersTests/Tools/pseudo_terminal.py").path,
      input: JSONSerialization.data(withJSONObject: script),
      environment: terminal.merging(environment) { $1 })
    return try JSONDecoder().decode(Sitting.self, from: report)
  }
}

func expect(
  _ spoken: String, saysInOrder lines: [String], sourceLocation: SourceLocation = #_sourceLocation
) throws {
  var rest = spoken[...]
  for line in lines {
    let found = try #require(
      rest.range(of: line), "\(line) in \(spoken)", sourceLocation: sourceLocation)
    rest = rest[found.upperBound...]
  }
}
