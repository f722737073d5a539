import Foundation
import ShopbellEvents
import TestSupport

/// A process whose output a test can follow, and which is killed when this object goes away.
final class RunningProgram: Sendable {
  /// Its lines, and then ``ended``.
  let lines = Inbox<String>()
  static let ended: String = "(ended)"

  /// A shell kills the program at the first line or the end of its input, so that even a test run
  /// that crashes leaves no server behind.
  ///
  /// The shell also says when the program has ended. The end of the output would not tell, nor would
  /// `Process`: both wait for a descriptor to close, which another test's child may have inherited.
  private static let tether: String = """
    "$@" & program=$!
    exec 2>&-
    { read -r _; kill -KILL $program; } <&0 >&- &
    wait $program
    echo '\(ended)'
    """

  private let process = Process()
  private let input: Locked<Pipe?>

  init(_ program: Executable, _ arguments: [String]) throws {
    let (input, output) = (Pipe(), Pipe())
    self.input = Locked(input)
    // Not dash, whose `wait` never returns if it inherits a blocked SIGCHLD.
    process.executableURL = URL(filePath: "/bin/bash")
    process.arguments = ["-c", Self.tether, "sh", program.url.path] + arguments
    (process.standardInput, process.standardOutput) = (input, output)
    try process.run()
    Thread.detachNewThread { [lines] in
      var rest = Data()
      while case let data = output.fileHandleForReading.availableData, !data.isEmpty {
        var parts = (rest + data).split(separator: 10, omittingEmptySubsequences: false)
        rest = Data(parts.removeLast())
        for part in parts { lines.append(String(decoding: part, as: UTF8.self)) }
      }
    }
  }

  /// A `RedisPeer` that has begun to listen or to work.
  static func peer(_ role: String, at url: String) async throws -> RunningProgram {
    let peer = try RunningProgram(.built("RedisPeer"), [url, role])
    try await peer.lines.first { $0 == "ready" || $0 == ended }
    return peer
  }

  deinit { sendKill() }

  func linesUntilEnd() async throws -> [String] {
    try await lines.wait(for: Self.ended)
  }

  func kill() async throws {
    sendKill()
    try await lines.wait(for: Self.ended)
  }

  private func sendKill() {
    try? input.exchange(nil)?.fileHandleForWriting.write(contentsOf: Data("\n".utf8))
  }
}
