import CommandLineKit
import Foundation
import ShopbellSimulator
import WallpaperArt

/// The wallpapers on show, in the gallery's order.
struct WallpaperCatalog: Sendable {
  /// Enough to fill any screen. A long catalog shows these while the rest is being read.
  static let openingCount: Int = 60
  private static let mostReleases: Int = 10_000

  let title: String
  let wallpapers: [Wallpaper]
  let collections: [String]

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
        isFree: release.isFree, isNew: week - release.week < 4, variants: variants)
    }
    self.init(title: "Wallpapers", wallpapers: wallpapers)
  }

  /// Weeks count from the day that a new store's clock starts at.
  static func week(of date: Date) -> Int {
    let weeks = Int(date.timeIntervalSince(StoreSimulator.defaultStart) / (7 * 86_400))
    return min(max(weeks, 0), mostReleases - Release.openingCount)
  }

  /// The wallpaper with this id or title.
  func wallpaper(_ name: String) throws(UsageError) -> Wallpaper {
    guard
      let found = wallpapers.first(where: { $0.id == name })
        ?? wallpapers.first(where: { $0.title.lowercased() == name.lowercased() })
    else { throw UsageError(unknown: "wallpaper", name, known: wallpapers.map(\.id)) }
    return found
  }
}
