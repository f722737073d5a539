import Foundation

struct Failure: Error, CustomStringConvertible {
  let description: String
}

/// A server in a process of its own, which prints its URL first.
final class Server {
  let url: String
  private let process: Process

  init(_ command: [String]) throws {
    let output: FileHandle
    (process, output) = try launch(command)
    url = String(decoding: output.availableData, as: UTF8.self).trimmingCharacters(in: .newlines)
    guard url.hasPrefix("http://127.0.0.1:") else {
      throw Failure(description: "\(command[0]) did not start")
    }
  }

  func stop() { kill(process.processIdentifier, SIGKILL) }

  /// The nanoseconds that it has spent on a processor, in the kernel too.
  var processorTime: Double {
    var (clock, time) = (clockid_t(), timespec())
    clock_getcpuclockid(process.processIdentifier, &clock)
    clock_gettime(clock, &time)
    return Double(time.tv_sec) * 1e9 + Double(time.tv_nsec)
  }

  func residentMegabytes() throws -> Double {
    let text = try output(of: ["ps", "-o", "rss=", "-p", "\(process.processIdentifier)"])
    return (Double(text.trimmingCharacters(in: .whitespacesAndNewlines)) ?? .nan) / 1024
  }

  func fetch(_ path: String, _ options: [String]) throws -> String {
    try output(of: ["curl", "--silent", "--fail", "--noproxy", "*", url + path] + options)
  }
}

func output(of command: [String]) throws -> String {
  let (process, output) = try launch(command)
  let text = String(decoding: output.readDataToEndOfFile(), as: UTF8.self)
  process.waitUntilExit()
  guard process.terminationStatus == 0 else { throw Failure(description: "\(command[0]) failed") }
  return text
}

private func launch(_ command: [String]) throws -> (Process, FileHandle) {
  let (process, pipe) = (Process(), Pipe())
  process.executableURL = URL(filePath: "/usr/bin/env")
  process.arguments = command
  process.standardOutput = pipe
  try process.run()
  return (process, pipe.fileHandleForReading)
}
