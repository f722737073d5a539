import CommandLineKit
import Foundation

/// Something that was read, with a warning if it had to come from an out-of-date copy.
struct Fetched<Value: Sendable>: Sendable {
  let value: Value
  var warning: String?
}

/// The folder, on disk or on a web server, that holds a published catalog and its pictures.
struct CatalogLocation: Sendable {
  private let catalogURL: URL
  /// Whether the user named the JSON file itself, which may then be a link or a pipe.
  private var isFileNamed: Bool = false
  private let cache: HTTPCache

  /// `text` names the folder or the JSON file, by path or by URL.
  init(_ text: String, cache: HTTPCache) throws(UsageError) {
    self.cache = cache
    guard text.contains("://") else {
      let url = URL(filePath: text)
      isFileNamed = !url.isFolder
      catalogURL = isFileNamed ? url : url.appending(path: CatalogDocument.name)
      return
    }
    guard let url = URL(string: text), ["http", "https"].contains(url.scheme?.lowercased()),
      url.host()?.isEmpty == false
    else {
      throw UsageError("--catalog takes a folder or an http or https URL, not \(text.quoted)")
    }
    catalogURL = url.pathExtension == "json" ? url : url.appending(path: CatalogDocument.name)
  }

  func catalog() async throws -> Fetched<WallpaperCatalog> {
    try await read(inFolder: nil, limit: CatalogDocument.sizeLimit) {
      try CatalogDocument($0).catalog(at: self)
    }
  }

  /// The start of the catalog and, if there is more, the bytes to read it all from.
  func opening() async throws -> Fetched<(catalog: WallpaperCatalog, whole: Data?)> {
    try await read(inFolder: nil, limit: CatalogDocument.sizeLimit) { data in
      let opening = CatalogDocument.opening(of: data, count: WallpaperCatalog.openingCount)
      return (try (opening ?? CatalogDocument(data)).catalog(at: self), opening == nil ? nil : data)
    }
  }

  func catalog(from whole: Data) async throws -> WallpaperCatalog {
    do {
      return try await onWorkerThread { try CatalogDocument(whole).catalog(at: self) }
    } catch {
      throw CommandError("\(catalogURL.displayName): \(error)")
    }
  }

  /// Reads a file that the catalog names. It must lie in or below the catalog's folder.
  func read<Value>(_ path: String, limit: Int, parse: @escaping @Sendable (Data) throws -> Value)
    async throws -> Fetched<Value>
  {
    // By scalars, because a slash followed by a combining mark is another Character.
    let parts = path.unicodeScalars.split(separator: "/", omittingEmptySubsequences: false)
      .map(String.init)
    guard !parts.contains(".."), !parts.contains(""), !path.utf8.contains(0) else {
      throw CommandError("\(path.quoted) is not a path inside the catalog's folder")
    }
    return try await read(inFolder: path, limit: limit, parse: parse)
  }

  /// With no `path`, reads the catalog's own file.
  private func read<Value>(
    inFolder path: String?, limit: Int, parse: @escaping @Sendable (Data) throws -> Value
  )
    async throws -> Fetched<Value>
  {
    let folder = catalogURL.deletingLastPathComponent()
    let url = path.map { folder.appending(path: $0) } ?? catalogURL
    let name = url.displayName
    do {
      guard url.isFileURL else {
        let fetched = try await cache.fetch(url, limit: limit, parse: parse)
        return Fetched(value: fetched.value, warning: fetched.warning.map { "\(name): \($0)" })
      }
      return try await onWorkerThread {
        let data =
          path == nil && isFileNamed
          ? try Data(readingFile: url.path, limit: limit)
          : try CatalogFolder(folder).read(path ?? CatalogDocument.name, limit: limit)
        return Fetched(value: try parse(data))
      }
    } catch {
      throw CommandError("\(name): \(error)")
    }
  }
}

extension URL {
  fileprivate var displayName: String { (isFileURL ? path : absoluteString).terminalSafe }
}
