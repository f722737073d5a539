import Foundation

/// Why a file could not be read. The description is meant to follow the file's name.
package enum ReadFailure: Error, Equatable, CustomStringConvertible {
  case system(errno: Int32)
  case tooLarge(limit: Int)

  package var description: String {
    switch self {
    case .system(ENOENT): "no such file"
    case .system(EISDIR): "is a folder, not a file"
    case .system(let code): String(cString: strerror(code)).lowercased()
    case .tooLarge(let limit): "is larger than the limit of \(Self.size(limit))"
    }
  }

  private static func size(_ bytes: Int) -> String {
    let units = [(1 << 20, "MB"), (1_000_000, "MB"), (1 << 10, "KB"), (1000, "KB")]
    let (size, name) = units.first { bytes.isMultiple(of: $0.0) } ?? (1, "bytes")
    return "\(bytes / size) \(name)"
  }
}

extension Data {
  /// Reads a file, pipe or device, and gives up as soon as it has seen more than `limit` bytes.
  package init(readingFile path: String, limit: Int) throws(ReadFailure) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw .system(errno: errno) }
    defer { close(descriptor) }
    try self.init(readingDescriptor: descriptor, limit: limit)
  }

  /// Reads to the end of an open file, and gives up once it has seen more than `limit` bytes.
  package init(readingDescriptor descriptor: Int32, limit: Int) throws(ReadFailure) {
    self.init()
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while count <= limit {
      let length = read(descriptor, &chunk, chunk.count)
      if length == 0 { return }
      if length > 0 {
        append(chunk, count: length)
      } else if errno != EINTR {
        throw .system(errno: errno)
      }
    }
    throw .tooLarge(limit: limit)
  }
}
