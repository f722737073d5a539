import Foundation
import TestSupport
import Testing
import WallpaperArt

/// The real program, with a data folder of its own.
struct App {
  struct Wallpaper: Decodable {
    let id: String
    let title: String
    let collection: String
    let variants: [String]
    let free: Bool
    let locked: Bool
  }

  struct Status: Decodable {
    let membership: String?
    let credits: Int
    let unlocked: [String]
  }

  static let executable = Executable.built("wallpapers")

  let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  func path(_ name: String) -> String { folder.file(name).path }

  func command(_ arguments: [String]) -> [String] {
    [Self.executable.url.path] + arguments + ["--data", path("data")]
  }

  /// Runs a command, and checks its exit status.
  @discardableResult
  func run(
    _ arguments: String..., status: Int32 = 0, input: String = "",
    environment: [String: String] = [:],
    sourceLocation: SourceLocation = #_sourceLocation
  ) async throws -> ProcessResult {
    let result = try await Self.executable.run(
      Array(command(arguments).dropFirst()),
      environment: ["XDG_CURRENT_DESKTOP": ""].merging(environment) { $1 }, input: Data(input.utf8),
      in: folder.url)
    #expect(
      result.status == status, "\(arguments): \(result.errors)", sourceLocation: sourceLocation)
    return result
  }

  func list(catalog: String? = nil) async throws -> [Wallpaper] {
    let result =
      if let catalog { try await run("list", "--json", "--catalog", catalog) } else {
        try await run("list", "--json")
      }
    return try JSONDecoder().decode([Wallpaper].self, from: result.outputData)
  }

  func status() async throws -> Status {
    try JSONDecoder().decode(Status.self, from: await run("status", "--json").outputData)
  }

  func write(_ data: Data, to name: String) throws {
    try FileManager.default.createDirectory(
      at: folder.file(name).deletingLastPathComponent(), withIntermediateDirectories: true)
    try folder.write(data, to: name)
  }

  func picture(_ name: String) throws -> Bitmap {
    try PNG.decode(Data(contentsOf: folder.file(name)))
  }
}

/// A PNG of one colour.
func flatPNG(_ color: [UInt8], width: Int = 12, height: Int = 8) throws -> Data {
  let bytes = Array(repeatElement(color, count: width * height).joined())
  return try PNG.encode(Bitmap(size: PixelSize(width: width, height: height), bytes: bytes))
}

/// Runs Python, and returns what it printed.
@discardableResult
func python(_ arguments: String..., input: Data = Data(), environment: [String: String] = [:])
  async throws -> Data
{
  let result = try await #require(Executable.python).run(
    arguments, environment: environment, input: input)
  try #require(result.status == 0, "\(result.errors)")
  return result.outputData
}
