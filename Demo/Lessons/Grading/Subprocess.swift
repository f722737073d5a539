import CommandLineKit
import Foundation

/// Runs a program that may crash, never end, or print without end.
///
/// Its output goes to files, which cannot block it as a full pipe would. Foundation's `Process` is
/// no use here: on Linux it misses an exit for as long as a grandchild lives.
@MainActor struct Subprocess {
  enum Ending: Equatable {
    case exited(Int32)
    case signalled(Int32)
    case timedOut
    case flooded
  }

  struct Result {
    let ending: Ending
    let output: Data
    let errors: String
  }

  /// A program that prints more bytes than this is stopped.
  static let outputLimit: Int = 1 << 20

  /// The program, which is looked for on `PATH`, and its arguments.
  var command: [String]
  /// What to add to this process's environment.
  var environment: [String: String] = [:]
  /// Its standard input, which must fit a pipe's buffer.
  var input: Data = Data()
  var timeLimit: Duration?

  func run() async throws -> Result {
    let scratch = try ScratchFolder()
    let files = [scratch.file("output"), scratch.file("errors")]
    let id = try spawn(writingTo: files)
    let ending = await wait(for: id, writingTo: files)
    let contents = try files.map {
      try FileHandle(forReadingFrom: $0).read(upToCount: Self.outputLimit) ?? Data()
    }
    extendLifetime(scratch)
    return Result(
      ending: ending, output: contents[0], errors: String(decoding: contents[1], as: UTF8.self))
  }

  private func spawn(writingTo files: [URL]) throws -> pid_t {
    #if canImport(Darwin)
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?) = (nil, nil)
    #else
      var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
    }
    // A pipe, unlike a file, cannot be read a second time.
    let pipe = Pipe()
    try pipe.fileHandleForWriting.write(contentsOf: input)
    try pipe.fileHandleForWriting.close()
    defer { try? pipe.fileHandleForReading.close() }
    posix_spawn_file_actions_adddup2(&actions, pipe.fileHandleForReading.fileDescriptor, 0)
    for (descriptor, file) in zip([STDOUT_FILENO, STDERR_FILENO], files) {
      posix_spawn_file_actions_addopen(&actions, descriptor, file.path, O_WRONLY | O_CREAT, 0o600)
    }
    // Swift's threads block signals, and a child would inherit that and outlive Control-C.
    var none = sigset_t()
    sigemptyset(&none)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))

    let variables = ProcessInfo.processInfo.environment.merging(environment) { $1 }
    let arguments = command.map { strdup($0) } + [nil]
    let assignments = variables.map { strdup("\($0)=\($1)") } + [nil]
    defer { for pointer in arguments + assignments { free(pointer) } }
    var id: pid_t = 0
    let failure = posix_spawnp(&id, command[0], &actions, &attributes, arguments, assignments)
    guard failure == 0 else {
      throw CommandError("cannot run \(command[0]): \(ReadFailure.system(errno: failure))")
    }
    return id
  }

  private func wait(for id: pid_t, writingTo files: [URL]) async -> Ending {
    let deadline = timeLimit.map { SuspendingClock.now + $0 }
    var status: Int32 = 0
    var reasonToStop: Ending?
    while waitpid(id, &status, WNOHANG) == 0 {
      if let deadline, SuspendingClock.now > deadline { reasonToStop = .timedOut }
      if files.contains(where: { Self.size(of: $0) > Self.outputLimit }) { reasonToStop = .flooded }
      if reasonToStop != nil { kill(id, SIGKILL) }
      try? await Task.sleep(for: .milliseconds(20))
    }
    let signal = status & 0x7F
    return reasonToStop ?? (signal == 0 ? .exited(status >> 8 & 0xFF) : .signalled(signal))
  }

  private static func size(of file: URL) -> Int {
    var facts = stat()
    return stat(file.path, &facts) == 0 ? Int(facts.st_size) : 0
  }
}
