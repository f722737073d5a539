import Foundation

/// A program that tests run as a real process.
public struct Executable: Sendable {
  /// Where the program is.
  public let url: URL

  /// The program at `url`.
  public init(url: URL) { self.url = url }

  /// One of the package's executables, from the build that is being tested.
  public static func built(_ name: String) -> Executable {
    Executable(url: productsFolder.appending(path: name))
  }

  /// A tool on `PATH`, or nil if it is not installed.
  public static func system(_ name: String) -> Executable? {
    let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "").split(separator: ":")
    return folders.lazy.compactMap { existing(URL(filePath: "\($0)/\(name)")) }.first
  }

  /// The Python that `Scripts/test` sets up with Tests/requirements.txt, or nil before it has.
  public static let python: Executable? =
    FileManager.default.fileExists(atPath: venv.appending(path: "requirements.txt").path)
    ? existing(venv.appending(path: "bin/python")) : nil

  /// The folder that holds the package's built executables.
  public static let productsFolder: URL = {
    #if canImport(Darwin)
      Bundle(for: TemporaryFolder.self).bundleURL.deletingLastPathComponent()
    #else
      Bundle.main.bundleURL
    #endif
  }()

  private static let venv: URL = Repository.root.appending(path: ".build/venv")

  private static func existing(_ url: URL) -> Executable? {
    FileManager.default.isExecutableFile(atPath: url.path) ? Executable(url: url) : nil
  }

  /// Runs the program to its end. `environment` is added to the tests' own.
  ///
  /// Throws `TimedOut`, after killing the process, if it outlasts `timeout`.
  @discardableResult
  public func run(
    _ arguments: [String] = [], environment: [String: String] = [:], input: Data = Data(),
    in folder: URL? = nil, timeout: Duration = .seconds(600)
  ) async throws -> ProcessResult {
    // Files never fill up as pipes do, so nothing has to read while the process runs.
    let files = try TemporaryFolder()
    let handles = [
      try FileHandle(forReadingFrom: files.write(input, to: "in")),
      try FileHandle(forWritingTo: files.write("", to: "out")),
      try FileHandle(forWritingTo: files.write("", to: "err")),
    ]
    defer { for handle in handles { try? handle.close() } }

    let child = try ChildProcess(
      [url.path] + arguments, streams: handles.map(\.fileDescriptor), in: folder,
      environment: ProcessInfo.processInfo.environment.merging(environment) { $1 })
    guard let status = await child.wait(timeout: timeout) else {
      throw TimedOut(command: [url.lastPathComponent] + arguments, limit: timeout)
    }
    return ProcessResult(
      status: status, outputData: try contents(of: files.file("out")),
      errors: String(decoding: try contents(of: files.file("err")), as: UTF8.self))
  }

  /// `Data(contentsOf:)` leaks on an empty file, which the address sanitizer would report.
  private func contents(of file: URL) throws -> Data {
    try FileHandle(forReadingFrom: file).readToEnd() ?? Data()
  }

  /// A process was killed because it ran for too long.
  public struct TimedOut: Error {
    /// The program's name and its arguments.
    public let command: [String]
    /// How long it was given.
    public let limit: Duration
  }
}

/// What a finished process left behind.
public struct ProcessResult: Sendable {
  /// The exit status or, as in a shell, 128 plus the signal that ended the process.
  public let status: Int32
  /// Standard output, as bytes.
  public let outputData: Data
  /// Standard error.
  public let errors: String

  /// Standard output, as text.
  public var output: String { String(decoding: outputData, as: UTF8.self) }
}
