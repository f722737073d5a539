import Foundation
import ShopbellEvents

/// A dictionary in a file, which is read at its first use and replaced whole at each change.
package final class PropertyListFile: Sendable {
  private static let files = Locked<[String: PropertyListFile]>([:])

  private let path: String
  private let cache = Locked<[String: Any]?>(nil)

  private init(path: String) { self.path = path }

  /// The file that the environment variable `override` names, or else the one at `path` in the home
  /// folder. All who ask for one file share one object.
  package static func inHome(_ path: String, override: String? = nil) -> PropertyListFile {
    let path = override.flatMap(variable) ?? "\(variable("HOME") ?? NSHomeDirectory())/\(path)"
    return files.withLock { files in
      let file = files[path] ?? PropertyListFile(path: path)
      files[path] = file
      return file
    }
  }

  package var contents: [String: Any] { cache.withLock { loaded(&$0) } }

  /// Saves what `change` makes of the contents. If either throws, nothing has changed.
  package func update(_ change: (inout [String: Any]) throws -> Void) throws {
    try cache.withLock { cache in
      var contents = loaded(&cache)
      try change(&contents)
      try save(contents)
      cache = contents
    }
  }

  /// Changes the contents even if they cannot be saved, and returns whether they were.
  func updateAnyway(_ change: (inout [String: Any]) -> Void) -> Bool {
    cache.withLock { cache in
      var contents = loaded(&cache)
      change(&contents)
      cache = contents
      return (try? save(contents)) != nil
    }
  }

  /// A missing or damaged file counts as empty, as it does on a device.
  private func loaded(_ cache: inout [String: Any]?) -> [String: Any] {
    if let cache { return cache }
    let list = FileManager.default.contents(atPath: path).flatMap {
      try? PropertyListSerialization.propertyList(from: $0, format: nil)
    }
    let contents = list.flatMap(propertyListValue) as? [String: Any] ?? [:]
    cache = contents
    return contents
  }

  /// Foundation's atomic write also syncs, which takes longer than all the rest of a launch.
  private func save(_ contents: [String: Any]) throws {
    let data = try PropertyListSerialization.data(
      fromPropertyList: contents, format: .binary, options: 0)
    try FileManager.default.createDirectory(
      at: URL(fileURLWithPath: path).deletingLastPathComponent(), withIntermediateDirectories: true)
    let draft = path + ".new"
    let descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw CocoaError(.fileWriteUnknown) }
    defer { close(descriptor) }
    try FileHandle(fileDescriptor: descriptor).write(contentsOf: data)
    guard rename(draft, path) == 0 else { throw CocoaError(.fileWriteUnknown) }
  }

  private static func variable(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }
  }
}

/// The value as a property list holds it, or nil if none can. Numbers become `NSNumber`s, so that
/// a 1 casts to `Bool`, `Int` and `Double` alike.
package func propertyListValue(_ value: Any) -> Any? {
  switch value {
  case let text as String: return text
  case let number as NSDecimalNumber: return NSNumber(value: number.doubleValue)
  case let number as NSNumber: return number
  case let date as Date: return date
  case let data as Data: return data
  case let array as [Any]:
    let values = array.compactMap(propertyListValue)
    return values.count == array.count ? values : nil
  case let dictionary as [String: Any]:
    let values = dictionary.compactMapValues(propertyListValue)
    return values.count == dictionary.count ? values : nil
  default: return nil
  }
}
