import Foundation
import TestSupport

/// A process whose output a test can follow, and which is killed when this object goes away.
final class RunningProgram: Sendable {
  /// Its lines, and then ``ended``.
  let lines = Inbox<String>()
  static let ended: String = "(ended)"

  private let process = Process()
  private let exits = Inbox<Int32>()

  init(_ program: Executable, _ arguments: [String]) throws {
    let output = Pipe()
    (process.executableURL, process.arguments) = (program.url, arguments)
    (process.standardInput, process.standardOutput) = (Pipe(), output)
    process.terminationHandler = { [exits] in exits.append($0.terminationStatus) }
    try process.run()
    Thread.detachNewThread { [lines] in
      var rest = Data()
      while case let data = output.fileHandleForReading.availableData, !data.isEmpty {
        var parts = (rest + data).split(separator: 10, omittingEmptySubsequences: false)
        rest = Data(parts.removeLast())
        for part in parts { lines.append(String(decoding: part, as: UTF8.self)) }
      }
      lines.append(Self.ended)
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
    try await kill()
    return lines.items
  }

  func kill() async throws {
    sendKill()
    try await exits.wait(count: 1)
  }

  private func sendKill() {
    if process.isRunning { Foundation.kill(process.processIdentifier, SIGKILL) }
  }
}
