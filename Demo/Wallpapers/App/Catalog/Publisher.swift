import CommandLineKit
import Foundation
import Synchronization
import WallpaperArt

/// Turns a folder of PNG files into a catalog, in place.
///
/// A subfolder becomes a collection, and `name@variant.png` a variant of `name.png`.
struct Publisher {
  private static let thumbnailFolder: String = "catalog-thumbnails"
  private static let thumbnailSide: Int = 400
  private static let mostFiles: Int = 20_000

  private let folder: CatalogFolder
  private let title: String
  /// Whether pictures that the catalog does not list yet go behind the paywall.
  private let isPaid: Bool

  init(folder: URL, isPaid: Bool) {
    self.folder = CatalogFolder(folder)
    title = folder.standardizedFileURL.lastPathComponent
    self.isPaid = isPaid
  }

  /// Writes the catalog. A picture that cannot be read is left out and reported to `skipped`.
  func publish(progress: @Sendable (Double) -> Void, skipped: (String) -> Void) throws
    -> CatalogDocument
  {
    let target = try folder.destination(CatalogDocument.name)
    let previous = try previousCatalog(at: target)
    let (paths, others) = try picturePaths(skipped: skipped)
    let thumbnails = try paths.map { try folder.destination(Self.thumbnail(of: $0)) }
    if let first = others.min() {
      let more = others.count > 1 ? " and \(others.count - 1) more" : ""
      skipped("skipped \(first.quoted)\(more): only PNG pictures are read")
    }
    let results = Mutex<[String: Result<CatalogDocument.Variant, any Error>]>([:])
    DispatchQueue.concurrentPerform(iterations: paths.count) { index in
      let result = Result { try variant(at: paths[index], thumbnail: thumbnails[index]) }
      results.withLock { results in
        results[paths[index]] = result
        progress(Double(results.count) / Double(paths.count))
      }
    }

    var groups: [String: [CatalogDocument.Variant]] = [:]
    for (path, result) in results.withLock({ $0 }).sorted(by: { $0.key < $1.key }) {
      switch result {
      case .success(let variant): groups[Self.split(path).stem, default: []].append(variant)
      case .failure(let error): skipped("skipped \(path.quoted): \(error)")
      }
    }
    guard !groups.isEmpty else {
      throw CommandError("\(folder.url.path): holds no usable PNG files")
    }
    let file = CatalogDocument(
      title: previous?.title ?? title,
      wallpapers: entries(for: groups, after: previous))
    try target.writeAtomically(try encodeJSONFile(file), replacing: true)
    return file
  }

  /// Ids, titles, tags and prices that the last catalog gave are kept, as they may be edits.
  private func entries(
    for groups: [String: [CatalogDocument.Variant]], after previous: CatalogDocument?
  )
    -> [CatalogDocument.Entry]
  {
    let old = previous?.wallpapers ?? []
    let known = Dictionary(old.map { (Self.split($0.variants[0].image).stem, $0) }) { first, _ in
      first
    }
    var ids = Set(old.map(\.id))
    return groups.sorted { $0.key < $1.key }.map { stem, variants in
      if var entry = known[stem] {
        (entry.variants, entry.new) = (variants, false)
        return entry
      }
      let names = stem.split(separator: "/").map { part in
        part.split { "-_ ".contains($0) }.map { $0.prefix(1).uppercased() + $0.dropFirst() }
          .joined(separator: " ")
      }
      let title = names.last ?? stem
      var (id, copy) = (title.slug, 1)
      while !ids.insert(id).inserted {
        copy += 1
        id = "\(title.slug)-\(copy)"
      }
      return CatalogDocument.Entry(
        id: id, title: title, collection: names.dropLast().first,
        tags: names.dropLast().dropFirst().map { $0.lowercased() }, free: !isPaid,
        new: previous != nil, variants: variants)
    }
  }

  private func variant(at path: String, thumbnail: URL) throws -> CatalogDocument.Variant {
    let bitmap = try PNG.decode(folder.read(path, limit: PublishedPicture.sizeLimit))
    let small = bitmap.filling(bitmap.size.fitting(side: Self.thumbnailSide))
    let sample = small.filling(small.size.fitting(side: 32))
    try thumbnail.writeAtomically(try PNG.encode(small), replacing: true)
    return CatalogDocument.Variant(
      name: Self.split(path).variant ?? "Original", image: path,
      thumbnail: Self.thumbnail(of: path),
      blurHash: BlurHash(of: sample).text, colors: ColorName.all(in: sample).map(\.rawValue))
  }

  private func picturePaths(skipped: (String) -> Void) throws -> (pngs: [String], others: [String])
  {
    guard folder.url.isFolder, let walk = FileManager.default.enumerator(atPath: folder.url.path)
    else {
      throw CommandError("\(folder.url.path): no such folder")
    }
    var (paths, others): ([String], [String]) = ([], [])
    while let path = walk.nextObject() as? String {
      let isHidden = path.split(separator: "/").contains { $0.hasPrefix(".") }
      let file = folder.url.appending(path: path)
      guard !isHidden, !path.hasPrefix(Self.thumbnailFolder + "/") else { continue }
      guard !file.isSymbolicLink || folder.contains(path) else {
        skipped("skipped \(path.quoted): a symbolic link leads out of the catalog's folder")
        continue
      }
      guard file.isRegularFile else { continue }
      if file.namesAnotherPictureFormat { others.append(path) }
      guard path.lowercased().hasSuffix(".png") else { continue }
      paths.append(path)
      guard paths.count <= Self.mostFiles else {
        throw CommandError(
          "\(folder.url.path): holds more than the limit of \(Self.mostFiles) PNG files")
      }
    }
    return (paths, others)
  }

  private func previousCatalog(at url: URL) throws -> CatalogDocument? {
    guard url.exists else { return nil }
    do {
      return try CatalogDocument(
        folder.read(CatalogDocument.name, limit: CatalogDocument.sizeLimit))
    } catch {
      throw CommandError("\(url.path): \(error). Mend it or move it away, and publish again.")
    }
  }

  private static func thumbnail(of path: String) -> String { "\(thumbnailFolder)/\(path)" }

  private static func split(_ path: String) -> (stem: String, variant: String?) {
    let stem = path.dropLast(".png".count)
    guard let mark = stem.lastIndex(of: "@"), !stem[mark...].contains("/"),
      stem[..<mark].last.map({ $0 != "/" }) == true
    else { return (String(stem), nil) }
    return (String(stem[..<mark]), String(stem[mark...].dropFirst()))
  }
}
