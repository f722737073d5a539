import CommandLineKit
import Foundation
import TextKit

/// The folder that takes the pages. It may hold a user's own files, which are never touched.
struct ExportFolder {
  let url: URL

  /// Makes the folder if need be. It refuses one where any of `names` is something that no export
  /// wrote, so that a refusal comes before the first page.
  init(path: String, for names: [String]) throws {
    guard !path.isEmpty else { throw UsageError("DIR is empty; give the name of a folder") }
    url = URL(filePath: path, directoryHint: .isDirectory)
    try Self.makeFolder(path)
    if let taken = names.map({ url.appending(path: $0) }).first(where: { !Self.mayReplace($0) }) {
      throw CommandError(
        "\(taken.path) is there already, and is not a page of an earlier export. "
          + "Move it, or choose another folder. Nothing was written.")
    }
  }

  func write(_ page: Page) throws {
    let file = url.appending(path: page.name)
    do {
      try Data(page.text.utf8).write(to: file, options: .atomic)
    } catch {
      throw CommandError("cannot write \(file.path): \(error.localizedDescription)")
    }
  }

  /// Foundation's way to do this throws errors that name no cause.
  private static func makeFolder(_ path: String) throws {
    for end in path.indices.dropFirst().filter({ path[$0] == "/" }) + [path.endIndex] {
      let folder = String(path[..<end])
      var isFolder: ObjCBool = false
      if FileManager.default.fileExists(atPath: folder, isDirectory: &isFolder) {
        guard isFolder.boolValue else {
          throw CommandError("\(folder.quoted) is a file; give the name of a folder")
        }
      } else if mkdir(folder, 0o777) != 0 {
        let cause = String(cString: strerror(errno))
        throw CommandError("cannot make the folder \(folder.quoted): \(cause)")
      }
    }
  }

  private static func mayReplace(_ file: URL) -> Bool {
    // These are the attributes of a link itself, so a link is never followed out of the folder.
    guard let attributes = try? FileManager.default.attributesOfItem(atPath: file.path) else {
      return true
    }
    guard attributes[.type] as? FileAttributeType == .typeRegular else { return false }
    let opening = Data(Page.opening.utf8)
    return (try? FileHandle(forReadingFrom: file).read(upToCount: opening.count)) == opening
  }
}
