import Foundation
import ShopbellEvents

/// Keeps the catalog that is on show: a published one, or else the store's own weekly releases.
@MainActor
final class CatalogLoader {
  private(set) var catalog: WallpaperCatalog = WallpaperCatalog(title: "", wallpapers: []) {
    didSet { center.post(CatalogChanged(), from: self) }
  }

  private var location: CatalogLocation?
  private var week: Int?
  private let center: EventCenter

  init(location: CatalogLocation?, center: EventCenter) {
    self.location = location
    self.center = center
  }

  func advance(to date: Date) {
    let week = WallpaperCatalog.week(of: date)
    guard week != self.week else { return }
    self.week = week
    if location == nil { catalog = WallpaperCatalog(week: week) }
  }

  /// Reads all of a published catalog.
  func load() async throws -> WallpaperCatalog {
    if let location { catalog = report(try await location.catalog()) }
    return catalog
  }

  /// Returns once there is enough for a first screen, and reads any more in the background.
  /// If the catalog cannot be read, the store's own takes its place.
  func loadOpening() async {
    guard let location else { return }
    do {
      let opening = report(try await location.opening())
      catalog = opening.catalog
      guard let whole = opening.whole else { return }
      Task {
        do { catalog = try await location.catalog(from: whole) } catch { fallBack(after: error) }
      }
    } catch {
      fallBack(after: error)
    }
  }

  private func fallBack(after error: any Error) {
    location = nil
    catalog = WallpaperCatalog(week: week ?? 0)
    center.post(Warning(text: "\(error). Showing the store's own wallpapers."), from: self)
  }

  private func report<Value>(_ fetched: Fetched<Value>) -> Value {
    if let warning = fetched.warning { center.post(Warning(text: warning), from: self) }
    return fetched.value
  }
}
