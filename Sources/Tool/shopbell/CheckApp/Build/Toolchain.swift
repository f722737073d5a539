import CommandLineKit
import Foundation

/// The Swift compiler on the `PATH`, once it is known to be one that can build a driver.
struct Toolchain {
  /// The interface for custom executors is experimental, and has this form from this version on.
  private static let oldest: (major: Int, minor: Int) = (6, 3)

  /// All that the compiler says of itself. A build is kept only for as long as this is the same.
  let identity: String

  init() throws {
    let need = "check-app needs Swift \(Self.oldest.major).\(Self.oldest.minor) or later"
    let (status, text) = try Self.run(["swiftc", "--version"])
    guard status == 0, let match = text.firstMatch(of: /Swift version (\d+)\.(\d+)/) else {
      throw CommandError("\(need), and no swiftc that works is on the PATH; see swift.org/install")
    }
    guard (Int(match.1) ?? 0, Int(match.2) ?? 0) >= Self.oldest else {
      throw CommandError("\(need), and the swiftc on the PATH is \(match.1).\(match.2)")
    }
    identity = text
  }

  /// Runs a program to its end, and returns its exit status and all that it printed.
  ///
  /// - Parameter progress: Hears the last line of each piece of output.
  static func run(
    _ arguments: [String], environment: [String: String] = [:],
    progress: (Substring) -> Void = { _ in }
  ) throws -> (status: Int32, output: String) {
    let (process, pipe) = (Process(), Pipe())
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = arguments
    process.environment = ProcessInfo.processInfo.environment.merging(environment) { $1 }
    process.standardInput = FileHandle.nullDevice
    (process.standardOutput, process.standardError) = (pipe, pipe)
    try process.run()
    var output = Data()
    while case let piece = pipe.fileHandleForReading.availableData, !piece.isEmpty {
      output += piece
      String(decoding: piece, as: UTF8.self).split(separator: "\n").last.map(progress)
    }
    process.waitUntilExit()
    return (process.terminationStatus, String(decoding: output, as: UTF8.self))
  }
}
