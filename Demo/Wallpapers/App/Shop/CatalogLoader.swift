import Foundation
import ShopbellEvents
import WallpaperPurchases

/// Keeps the catalog that is on show: a published one, or else the store's own weekly releases.
@MainActor
final class CatalogLoader {
  let catalog: MainActorValue<WallpaperCatalog>
  /// The id in ``catalog`` of the wallpaper that each credit was spent on.
  private(set) var unlockedIds: [Unlock: String] = [:]

  private var unlocks: [Unlock] = []
  private var location: CatalogLocation?
  private var week: Int?
  private let center: EventCenter

  init(location: CatalogLocation?, center: EventCenter) {
    self.location = location
    self.center = center
    catalog = MainActorValue(.init(title: "", wallpapers: []), center: center, named: "catalog")
  }

  func advance(to date: Date) {
    let week = WallpaperCatalog.week(of: date)
    guard week != self.week else { return }
    self.week = week
    if location == nil { catalog.value = WallpaperCatalog(week: week) }
  }

  /// Brings ``unlockedIds`` up to date. A published catalog's pictures are read only after a change.
  func match(_ latest: [Unlock]) async {
    guard latest != unlocks || location == nil else { return }
    unlocks = latest
    let ids = await catalog.value.ids(unlockedBy: latest)
    // The rest of a long catalog may have arrived meanwhile, with matches of its own.
    unlockedIds.merge(ids) { $1 }
  }

  /// Reads all of a published catalog.
  func load() async throws -> WallpaperCatalog {
    if let location { await show(report(try await location.catalog())) }
    return catalog.value
  }

  /// Returns once there is enough for a first screen, and reads any more in the background.
  /// If the catalog cannot be read, the store's own takes its place.
  func loadOpening() async {
    guard let location else { return }
    do {
      let opening = report(try await location.opening())
      await show(opening.catalog)
      guard let whole = opening.whole else { return }
      Task {
        do { await show(try await location.catalog(from: whole)) } catch {
          await fallBack(after: error)
        }
      }
    } catch {
      await fallBack(after: error)
    }
  }

  private func show(_ next: WallpaperCatalog) async {
    var matched: [Unlock]
    // A credit can be spent while the pictures are being read.
    repeat {
      matched = unlocks
      unlockedIds = await next.ids(unlockedBy: matched)
    } while matched != unlocks
    catalog.value = next
  }

  private func fallBack(after error: any Error) async {
    location = nil
    await show(WallpaperCatalog(week: week ?? 0))
    center.post(Warning(text: "\(error). Showing the store's own wallpapers."), from: self)
  }

  private func report<Value>(_ fetched: Fetched<Value>) -> Value {
    if let warning = fetched.warning { center.post(Warning(text: warning), from: self) }
    return fetched.value
  }
}
