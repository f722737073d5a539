import Foundation

/// An empty folder that is deleted, with its contents, when this object goes away.
public final class TemporaryFolder: Sendable {
  /// Where the folder is.
  public let url: URL

  /// The folder's path.
  public var path: String { url.path }

  /// Creates the folder.
  public init() throws {
    url = FileManager.default.temporaryDirectory.appending(path: "shopbell-\(UUID().uuidString)")
    try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(at: url) }

  /// Where a file of this name would be.
  public func file(_ name: String) -> URL { url.appending(path: name) }

  /// Writes a file in the folder and returns where it is.
  @discardableResult
  public func write(_ data: Data, to name: String) throws -> URL {
    try data.write(to: file(name))
    return file(name)
  }

  /// Writes a UTF-8 file in the folder and returns where it is.
  @discardableResult
  public func write(_ text: String, to name: String) throws -> URL {
    try write(Data(text.utf8), to: name)
  }
}
