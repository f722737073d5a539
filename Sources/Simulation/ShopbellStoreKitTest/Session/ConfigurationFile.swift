import Foundation
import ShopbellSimulator

/// A `.storekit` file, as a test session loads it.
struct ConfigurationFile: Equatable {
  /// A catalog keeps a month's length, and not whether other periods are in proportion to it.
  private struct Contents: Decodable {
    struct Settings: Decodable {
      enum CodingKeys: String, CodingKey { case timeRate = "_timeRate" }
      let timeRate: Int?
    }

    let settings: Settings?
  }

  let catalog: Catalog
  let timeRate: SKTestSession.TimeRate

  init(contentsOf url: URL) throws {
    guard url.isFileURL else { throw SKTestError(.invalidURL, "\(url) is not a file URL") }
    guard FileManager.default.fileExists(atPath: url.path) else {
      throw SKTestError(.fileNotFound, "there is no file at \(url.path)")
    }
    catalog = try Catalog(contentsOf: url)
    let rate = try? JSONDecoder().decode(Contents.self, from: Data(contentsOf: url)).settings?
      .timeRate
    timeRate = rate.flatMap(SKTestSession.TimeRate.init) ?? .realTime
  }

  /// Finds the file of this name that is nearest to a source file, within that file's package.
  ///
  /// A package's tests have no app bundle, and need not have made the file a resource.
  static func find(named name: String, near sourceFile: String) throws -> URL {
    let fileName = name.hasSuffix(".storekit") ? name : "\(name).storekit"
    if let bundled = Bundle.main.url(forResource: fileName, withExtension: nil) { return bundled }
    let start = URL(filePath: sourceFile).resolvingSymlinksInPath().deletingLastPathComponent()
    let folders = Array(
      sequence(first: start) { $0.pathComponents.count > 1 ? $0.deletingLastPathComponent() : nil })
    let root = folders.firstIndex {
      FileManager.default.fileExists(atPath: $0.appending(path: "Package.swift").path)
    }
    for folder in folders[...(root ?? 0)] {
      if let found = file(named: fileName, under: folder) { return found }
    }
    throw SKTestError(
      .fileNotFound, "there is no \(fileName) in or under \(folders[root ?? 0].path)")
  }

  private static func file(named name: String, under folder: URL) -> URL? {
    let direct = folder.appending(path: name)
    if FileManager.default.fileExists(atPath: direct.path) { return direct }
    // Hidden folders hold build products, and the files of other packages.
    let files = FileManager.default.enumerator(
      at: folder, includingPropertiesForKeys: nil, options: .skipsHiddenFiles)
    return files?.compactMap { $0 as? URL }.filter { $0.path.hasSuffix("/\(name)") }
      .min { ($0.pathComponents.count, $0.path) < ($1.pathComponents.count, $1.path) }
  }
}
