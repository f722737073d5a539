import Foundation
import WallpaperArt

/// One item of the gallery, whether the store paints it or a catalog supplies it.
struct Wallpaper: Sendable {
  struct Variant: Sendable {
    let name: String
    let picture: any Picture
  }

  let id: String
  let title: String
  let collection: String
  let tags: [String]
  /// More words for search to find it by.
  var keywords: [String] = []
  let isFree: Bool
  let isNew: Bool
  /// Never empty.
  let variants: [Variant]

  func hasTag(_ tag: String) -> Bool {
    ([collection] + tags).contains { $0.lowercased() == tag.lowercased() }
  }
}

extension String {
  func containsWords(of query: String) -> Bool {
    query.split(separator: " ").allSatisfy {
      range(of: $0, options: [.caseInsensitive, .diacriticInsensitive]) != nil
    }
  }

  /// Lower-case letters and digits joined by hyphens, which is safe as an id or a file's name.
  var slug: String {
    let words = precomposedStringWithCanonicalMapping.lowercased().unicodeScalars.split {
      !$0.properties.isAlphabetic && !("0"..."9").contains($0)
    }
    let slug = String(String.UnicodeScalarView(words.joined(separator: ["-"]).prefix(48)))
    return slug.isEmpty ? "wallpaper" : slug
  }
}
