import CommandLineKit
import Foundation

/// A catalog's folder on disk. It may have come from anyone, so no link may lead out of it.
struct CatalogFolder: Sendable {
  /// With no symbolic link left in it.
  let url: URL

  init(_ url: URL) {
    self.url = url.resolvingSymlinksInPath()
  }

  func contains(_ path: String) -> Bool {
    url.appending(path: path).resolvingSymlinksInPath().pathComponents
      .starts(with: url.pathComponents)
  }

  /// An error's description is meant to follow the file's name.
  func read(_ path: String, limit: Int) throws -> Data {
    let file = url.appending(path: path)
    guard contains(path) else {
      throw CommandError("a symbolic link leads out of the catalog's folder")
    }
    // A named pipe would keep the reader waiting for ever.
    guard file.isRegularFile || !file.exists else { throw CommandError("is not an ordinary file") }
    return try Data(readingFile: file.path, limit: limit)
  }

  /// Where to write `path`. Even a link that stays inside is refused, as it could lead to a picture.
  func destination(_ path: String) throws(CommandError) -> URL {
    var place = url
    for name in path.utf8.split(separator: UInt8(ascii: "/")) {
      place.append(path: String(decoding: name, as: UTF8.self))
      guard !place.isSymbolicLink else {
        throw CommandError("\(place.path): is a symbolic link, and nothing is written through one")
      }
    }
    return place
  }
}
