import CommandLineKit
import Foundation
import ShopbellSimulator
import Synchronization
import WallpaperArt

/// The wallpapers on show, in the gallery's order.
struct WallpaperCatalog: Sendable, CustomStringConvertible {
  /// Made at the first search, so that the first screen does not wait for it.
  private final class LazyIndex: Sendable {
    let value: Mutex<SearchIndex?> = Mutex(nil)
  }

  /// Enough to fill any screen. A long catalog shows these while the rest is being read.
  static let openingCount: Int = 60

  let title: String
  let wallpapers: [Wallpaper]
  let collections: [String]
  private let lazyIndex: LazyIndex = LazyIndex()

  init(title: String, wallpapers: [Wallpaper]) {
    self.title = title
    self.wallpapers = wallpapers
    collections = Set(wallpapers.map(\.collection)).sorted()
  }

  /// The store's own releases that are out by a week, newest first.
  init(week: Int) {
    let releases = (0..<Release.openingCount + week).map(Release.init(number:))
    let wallpapers = releases.sorted { $0.week > $1.week }.map { release in
      let variants = release.variants.map {
        let picture = PaintedPicture(identity: "\(release.id)/\($0.name)", artwork: $0.artwork)
        return Wallpaper.Variant(name: $0.name, picture: picture)
      }
      return Wallpaper(
        id: release.id, title: release.title, collection: release.collection, tags: release.tags,
        keywords: release.variants[0].artwork.keywords, isFree: release.isFree,
        isNew: week - release.week < 4, variants: variants)
    }
    self.init(title: "Wallpapers", wallpapers: wallpapers)
  }

  var description: String { counted(wallpapers.count, "wallpaper") }

  /// Weeks count from the day that a new store's clock starts at.
  static func week(of date: Date) -> Int {
    let weeks = Int(date.timeIntervalSince(StoreSimulator.defaultStart) / (7 * 86_400))
    return min(max(weeks, 0), Release.finalCount - Release.openingCount)
  }

  /// The wallpaper with this id or title. Hyphens may stand for spaces, and accents may be left out.
  func wallpaper(_ name: String) throws(UsageError) -> Wallpaper {
    let words = SearchWords.words(in: name)
    func hasWords(_ text: String) -> Bool { !words.isEmpty && SearchWords.words(in: text) == words }
    guard
      let found = wallpapers.first(where: { $0.id == name })
        ?? wallpapers.first(where: { $0.title.lowercased() == name.lowercased() })
        ?? wallpapers.first(where: { hasWords($0.title) || hasWords($0.id) })
    else { throw UsageError(unknown: "wallpaper", name, known: wallpapers.map(\.id)) }
    return found
  }

  /// The wallpapers that match every word of `query`, best first.
  func search(_ query: String) -> [Wallpaper] {
    index.positions(matching: query).map { wallpapers[$0] }
  }

  /// What to say when a search finds nothing.
  func noMatchText(_ query: String) -> String {
    "No wallpaper matches \(query.quoted)."
      + (index.correction(of: query).map { " Did you mean \($0.quoted)?" } ?? "")
  }

  private var index: SearchIndex {
    lazyIndex.value.withLock { stored in
      let index = stored ?? SearchIndex(wallpapers)
      stored = index
      return index
    }
  }
}
