import CommandLineKit
import Foundation
import ShopbellFaults

/// A running driver, which forks one launch after another, and the socket that they talk on.
///
/// One sequence uses it at a time.
final class LauncherProcess: @unchecked Sendable {
  /// Why a launch said no more.
  enum Silence: Error {
    case ended(waitStatus: Int32)
    case spinning, blocked
  }

  let folder: LaunchFolder
  private let process = Process()
  private let socket: MessageSocket
  /// Has each launch's process id, and then how it ended.
  private let events = Pipe()
  private var launch: pid_t?

  init(executable: URL, environment: [String: String]) throws {
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0
    else { throw CommandError("cannot make a socket: \(String(cString: strerror(errno)))") }
    defer { close(ends[1]) }
    socket = MessageSocket(descriptor: ends[0])
    folder = try LaunchFolder()
    let log = open(folder.log.path, O_WRONLY | O_APPEND | O_CLOEXEC)
    defer { close(log) }

    process.executableURL = executable
    process.environment = environment.merging(folder.environment) { $1 }
    process.standardInput = FileHandle(fileDescriptor: ends[1])
    process.standardOutput = events
    process.standardError = FileHandle(fileDescriptor: log)
    try process.run()
    // No process id is believed unless it comes from a driver, since launches get killed.
    guard isReadable(within: 30_000), nextEvent() == LaunchVariable.greeting else {
      let output = folder.lastOutput(limit: 2000).trimmingCharacters(in: .whitespacesAndNewlines)
      if process.isRunning { process.terminate() }
      let cause = output.isEmpty ? "its @main type must be an AppUnderTest" : output
      throw CommandError("\(executable.path) did not start as a driver: \(cause)".terminalSafe)
    }
  }

  deinit {
    if let launch { kill(launch, SIGKILL) }
    // The launch that is waiting reads the end of the socket, and the driver that of the pipe.
    try? events.fileHandleForReading.close()
    close(socket.descriptor)
    folder.remove()
  }

  /// Takes the fresh launch that is waiting.
  func beginLaunch() throws {
    guard let id = nextEvent(), id > 0 else { throw CommandError("the driver could not fork") }
    launch = id
  }

  /// Kills the launch, as iOS does: with no warning.
  func endLaunch() {
    guard let launch = launch.take() else { return }
    kill(launch, SIGKILL)
    _ = nextEvent()
    socket.discardUnread()
  }

  /// Sends a message, and waits for the launch's next.
  ///
  /// - Throws: ``Silence`` if none comes, after which the launch is gone.
  func exchange(_ message: ToLaunch) throws -> FromLaunch {
    guard let launch else { throw Silence.ended(waitStatus: 0) }
    var watchdog = Watchdog(process: launch)
    do {
      try socket.send(message)
      if let reply = try socket.receive(FromLaunch.self, isReadable: { try wait(&watchdog) }) {
        return reply
      }
    } catch {
      endLaunch()
      throw error
    }
    self.launch = nil
    let status = nextEvent() ?? 0
    socket.discardUnread()
    throw Silence.ended(waitStatus: status)
  }

  /// Answers false if the launch has ended.
  private func wait(_ watchdog: inout Watchdog) throws -> Bool {
    while true {
      var watched = [socket.descriptor, events.fileHandleForReading.fileDescriptor].map {
        pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
      }
      if poll(&watched, 2, Watchdog.interval) > 0 { return watched[1].revents == 0 }
      try watchdog.look()
    }
  }

  private func isReadable(within milliseconds: Int32) -> Bool {
    var watched = pollfd(
      fd: events.fileHandleForReading.fileDescriptor, events: Int16(POLLIN), revents: 0)
    return poll(&watched, 1, milliseconds) > 0
  }

  private func nextEvent() -> Int32? {
    var value: Int32 = 0
    return read(events.fileHandleForReading.fileDescriptor, &value, 4) == 4 ? value : nil
  }
}

/// Tells a launch that spins or is blocked from one that a busy machine keeps waiting.
private struct Watchdog {
  /// Milliseconds between two looks.
  static let interval: Int32 = 100
  private static let processorSecondsLimit: Int = 2
  private static let sleepingLooksLimit: Int = 10

  let process: pid_t
  private var firstTicks: Int?
  private var sleepingLooks = 0

  init(process: pid_t) { self.process = process }

  mutating func look() throws(LauncherProcess.Silence) {
    // The fields after the program's name: its state first, and its processor time 12th and 13th.
    let data = try? Data(readingFile: "/proc/\(process)/stat", limit: 4096)
    let line = String(decoding: data ?? Data(), as: UTF8.self)
    guard let fields = line.split(separator: ")").last?.split(separator: " "), fields.count > 12
    else { return }
    let ticks = fields[11...12].compactMap { Int($0) }.reduce(0, +)
    firstTicks = firstTicks ?? ticks
    if ticks - (firstTicks ?? 0) > Self.processorSecondsLimit * sysconf(Int32(_SC_CLK_TCK)) {
      throw .spinning
    }
    sleepingLooks = fields[0] == "S" ? sleepingLooks + 1 : 0
    if sleepingLooks > Self.sleepingLooksLimit { throw .blocked }
  }
}
