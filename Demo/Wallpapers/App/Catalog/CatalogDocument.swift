import CommandLineKit
import Foundation

/// The JSON of a published catalog.
struct CatalogDocument: Codable {
  struct Entry: Codable {
    var id: String
    var title: String?
    var collection: String?
    var tags: [String]?
    var free: Bool?
    var new: Bool?
    var variants: [Variant]
  }

  struct Variant: Codable {
    var name: String?
    var image: String
    var thumbnail: String?
    var blurHash: String?
    var colors: [String]?
  }

  static let name: String = "catalog.json"
  static let sizeLimit: Int = 20_000_000
  private static let currentVersion: Int = 1
  private static let longestName: Int = 200

  var version: Int? = currentVersion
  var title: String?
  var wallpapers: [Entry]

  func catalog(at location: CatalogLocation) -> WallpaperCatalog {
    func shown(_ name: String) -> String {
      String(name.unicodeScalars.prefix(Self.longestName)).terminalSafe
    }
    let wallpapers = wallpapers.map { entry in
      let variants = entry.variants.enumerated().map { index, variant in
        Wallpaper.Variant(
          name: shown(variant.name ?? "Variant \(index + 1)"),
          picture: PublishedPicture(entry: variant, location: location))
      }
      return Wallpaper(
        id: entry.id, title: shown(entry.title.flatMap { $0.isEmpty ? nil : $0 } ?? entry.id),
        collection: shown(entry.collection ?? "Pictures"), tags: (entry.tags ?? []).map(shown),
        isFree: entry.free ?? true, isNew: entry.new ?? false, variants: variants)
    }
    return WallpaperCatalog(title: shown(title ?? "Wallpapers"), wallpapers: wallpapers)
  }
}

extension CatalogDocument {
  /// Reads a whole catalog. An error's description is meant to follow the file's name.
  init(_ data: Data) throws(CommandError) {
    self = try decodeJSONFile(data)
    if let version, version > Self.currentVersion {
      throw CommandError(
        "has format version \(version), and this program reads up to \(Self.currentVersion)")
    }
    var ids: Set<String> = []
    for entry in wallpapers {
      guard (1...Self.longestName).contains(entry.id.utf8.count) else {
        throw CommandError("the id \(entry.id.quoted) is not 1 to \(Self.longestName) bytes long")
      }
      guard ids.insert(entry.id).inserted else {
        throw CommandError("two wallpapers have the id \(entry.id.quoted)")
      }
      guard !entry.variants.isEmpty else {
        throw CommandError("\(entry.id.quoted) has no variants")
      }
    }
  }

  /// Reads only the first `count` wallpapers, in a time that does not depend on how many follow.
  /// Returns nil if the file is short or oddly laid out, and is best read whole.
  static func opening(of data: Data, count: Int) -> CatalogDocument? {
    var (depth, entries, isInString, isEscaped) = (0, 0, false, false)
    for (offset, byte) in data.enumerated() {
      switch Unicode.Scalar(byte) {
      case _ where isEscaped: isEscaped = false
      case "\\": isEscaped = true
      case "\"": isInString.toggle()
      case _ where isInString: break
      case "{", "[": depth += 1
      case "}", "]":
        depth -= 1
        if depth == 2 { entries += 1 }
        if entries == count {
          return try? CatalogDocument(data.prefix(offset + 1) + Data("]}".utf8))
        }
      default: break
      }
    }
    return nil
  }
}
