import Foundation
import ShopbellEvents
import TestSupport
import Testing

/// A real `redis-server` on loopback, with a folder of its own.
final class RedisServer: Sendable {
  /// Below the range that the system gives to clients, so that none takes it during a restart.
  private static let lastPort = Locked(Int.random(in: 20_000..<30_000))

  let port: Int
  private let folder: TemporaryFolder
  private let arguments: [String]
  private let program: Locked<RunningProgram>

  var url: String { "redis://127.0.0.1:\(port)" }
  var socketPath: String { folder.file("s").path }

  init(_ arguments: String...) async throws {
    let folder = try TemporaryFolder()
    var started: (port: Int, program: RunningProgram)?
    for _ in 0..<20 where started == nil {
      let port = Self.lastPort.withLock { exchange(&$0, with: $0 + 1) }
      started = try await Self.start(port, folder, arguments).map { (port, $0) }
    }
    let (port, program) = try #require(started, "redis-server did not start")
    (self.port, self.folder, self.arguments, self.program) = (
      port, folder, arguments, Locked(program)
    )
  }

  /// With `SIGKILL`.
  func kill() async throws { try await program.withLock { $0 }.kill() }

  func restart() async throws {
    try await kill()
    program.exchange(try #require(try await Self.start(port, folder, arguments)))
  }

  /// What `redis-cli` prints for a command, a line for each value.
  @discardableResult
  func cli(_ words: String...) async throws -> [String] { try await cli(words) }

  @discardableResult
  func cli(_ words: [String]) async throws -> [String] {
    let cli = try #require(Executable.system("redis-cli"))
    let result = try await cli.run(["-s", socketPath, "--raw"] + words)
    return result.output.split(separator: "\n").map(String.init)
  }

  /// Runs several commands with nothing in between.
  func atomically(_ commands: String...) async throws {
    let cli = try #require(Executable.system("redis-cli"))
    let input = (["MULTI"] + commands + ["EXEC\n"]).joined(separator: "\n")
    let result = try await cli.run(["-s", socketPath], input: Data(input.utf8))
    #expect(!result.output.contains("ERR"), "\(result.output)")
  }

  /// Appends to "favorited" as a program in another language would.
  func add(_ id: Int, at place: String = "*") async throws {
    try await cli("XADD", "favorited", place, "json", #"{"id":\#(id)}"#)
  }

  /// The values of one field of a stream's entries.
  func values(of field: String, in stream: String) async throws -> [String] {
    let lines = try await cli("XRANGE", stream, "-", "+")
    return zip(lines, lines.dropFirst()).filter { $0.0 == field }.map(\.1)
  }

  private static func start(_ port: Int, _ folder: TemporaryFolder, _ arguments: [String])
    async throws -> RunningProgram?
  {
    let server = try #require(Executable.system("redis-server"), "Scripts/test installs it")
    let program = try RunningProgram(
      server,
      [
        "--bind", "127.0.0.1", "--port", "\(port)", "--dir", folder.path, "--save", "",
        "--unixsocket", folder.file("s").path,
      ] + arguments)
    let line = try await program.lines.first {
      $0.contains("Ready to accept") || $0 == RunningProgram.ended
    }
    return line == RunningProgram.ended ? nil : program
  }
}
