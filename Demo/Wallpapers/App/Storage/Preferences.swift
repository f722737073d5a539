import Foundation
import ShopbellEvents

/// What the customer keeps that has nothing to do with paying.
@MainActor
final class Preferences {
  struct SavedFile: Codable, Hashable {
    let path: String
    let id: String
    let bytes: Int
  }

  struct Contents: Codable, Equatable, CustomStringConvertible {
    var favourites: Set<String> = []
    var saved: [SavedFile] = []
    var theme: String?

    var description: String { "\(counted(favourites.count, "favourite")), \(saved.count) saved" }
  }

  let contents: MainActorValue<Contents>
  private let file: JSONFile<Contents>

  init(url: URL, center: EventCenter) throws {
    file = JSONFile(url: url, initial: Contents())
    contents = MainActorValue(try file.read(), center: center, named: "preferences")
  }

  /// The saved files that are still where they were put, newest first.
  var savedFiles: [SavedFile] { contents.value.saved.filter(Self.isUnchanged).reversed() }

  func isFavourite(_ wallpaper: Wallpaper) -> Bool {
    contents.value.favourites.contains(wallpaper.id)
  }

  func update(_ change: (inout Contents) -> Void) throws {
    adopt(try file.update(change))
  }

  /// Takes in what other runs have changed.
  func reload() throws {
    adopt(try file.read())
  }

  /// Deletes saved files from the disk, except any that something else has since written over.
  func deleteSavedFiles(at paths: Set<String>) throws {
    for file in savedFiles where paths.contains(file.path) {
      try FileManager.default.removeItem(atPath: file.path)
    }
    try update { $0.saved.removeAll { paths.contains($0.path) } }
  }

  private func adopt(_ latest: Contents) {
    if latest != contents.value { contents.value = latest }
  }

  private static func isUnchanged(_ file: SavedFile) -> Bool {
    let url = URL(filePath: file.path)
    return url.isRegularFile
      && (try? url.resourceValues(forKeys: [.fileSizeKey]))?.fileSize == file.bytes
  }
}
