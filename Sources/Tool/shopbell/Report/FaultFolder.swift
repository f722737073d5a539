import CommandLineKit
import Foundation

/// Where a check leaves each fault's scenario, trace page and output.
struct FaultFolder {
  static let defaultPath: String = "shopbell-faults"

  let path: String

  /// Removes what an earlier check left, and nothing else.
  func clear() throws {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []
    for name in names where name.wholeMatch(of: /fault-\d+\.(scenario|html|log)/) != nil {
      try FileManager.default.removeItem(atPath: "\(path)/\(name)")
    }
  }

  /// Returns the file's path.
  @discardableResult
  func write(_ text: String, to name: String) throws -> String {
    do {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
      try text.write(toFile: "\(path)/\(name)", atomically: true, encoding: .utf8)
    } catch {
      throw CommandError("cannot write to \(path.quoted): \(error.localizedDescription)")
    }
    return "\(path)/\(name)"
  }
}
