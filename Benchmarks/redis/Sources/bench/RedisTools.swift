import Foundation

/// Redis's own programs, aimed at one server.
struct RedisTools {
  let url: String

  func removeEverything() throws { _ = try run("redis-cli", ["FLUSHALL"]) }

  /// The nanoseconds that `redis-benchmark` takes for each request.
  func timeEach(_ arguments: [String]) throws -> Double {
    // A heading, and then "COMMAND","REQUESTS A SECOND",…
    let cells = try run("redis-benchmark", ["--csv"] + arguments).components(separatedBy: #"",""#)
    guard let rate = cells.lazy.compactMap(Double.init).first else {
      throw CocoaError(.fileReadCorruptFile)
    }
    return 1e9 / rate
  }

  private func run(_ program: String, _ arguments: [String]) throws -> String {
    let (process, output) = (Process(), Pipe())
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = [program, "-u", url] + arguments
    process.standardOutput = output
    try process.run()
    return String(decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
  }
}
