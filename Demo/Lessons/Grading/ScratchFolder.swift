import Foundation

/// An empty folder that is deleted, with its contents, when this object goes away.
final class ScratchFolder: Sendable {
  private let url: URL = URL.temporaryDirectory.appending(path: "lessons-\(UUID())")

  init() throws {
    try FileManager.default.createDirectory(
      at: url, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
  }

  deinit { try? FileManager.default.removeItem(at: url) }

  func file(_ name: String) -> URL { url.appending(path: name) }

  func write(_ text: String, to name: String) throws -> URL {
    try Data(text.utf8).write(to: file(name))
    return file(name)
  }
}
