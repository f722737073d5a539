import WallpaperArt
import WallpaperPurchases

extension Unlock {
  /// Reads each picture of a published wallpaper, so no credit goes on one that cannot be had.
  init(_ wallpaper: Wallpaper) async throws {
    var pictures: [Picture] = []
    for case let picture as PublishedPicture in wallpaper.variants.map(\.picture) {
      pictures.append(
        Picture(fingerprint: try await picture.fingerprint().data, blurHash: picture.entry.blurHash)
      )
    }
    self.init(id: wallpaper.id, origin: pictures.isEmpty ? .store : .published, pictures: pictures)
  }

  /// Whether the credit was spent on this wallpaper. The pixels decide, and not the catalog's word.
  func isFor(_ wallpaper: Wallpaper) async -> Bool {
    let published = wallpaper.variants.compactMap { $0.picture as? PublishedPicture }
    switch origin {
    case .unknown: return wallpaper.id == id
    case .store: return wallpaper.id == id && published.isEmpty
    case .published:
      let paidFor = pictures.map { Fingerprint(data: $0.fingerprint) }
      var hasReadAny = false
      for picture in published {
        guard let fingerprint = try? await picture.fingerprint() else { continue }
        if paidFor.contains(where: fingerprint.isSamePicture) { return true }
        hasReadAny = true
      }
      // A server that is down puts no lock back. Nothing can be saved from it meanwhile.
      return !published.isEmpty && !hasReadAny && wallpaper.id == id
    }
  }
}

extension WallpaperCatalog {
  /// The id in this catalog of the one wallpaper that each credit unlocks, where it is here.
  func ids(unlockedBy unlocks: [Unlock]) async -> [Unlock: String] {
    var ids: [Unlock: String] = [:]
    for unlock in unlocks {
      for candidate in candidates(for: unlock) where !ids.values.contains(candidate.id) {
        guard await unlock.isFor(candidate) else { continue }
        ids[unlock] = candidate.id
        break
      }
    }
    return ids
  }

  /// The few whose pictures are worth reading: the same id, or else the same BlurHash.
  private func candidates(for unlock: Unlock) -> [Wallpaper] {
    let named = wallpapers.filter { $0.id == unlock.id }
    let hashes = unlock.pictures.map(\.blurHash).filter { $0 != nil }
    guard !hashes.isEmpty else { return named }
    let alike = wallpapers.filter { wallpaper in
      wallpaper.id != unlock.id
        && wallpaper.variants.contains {
          hashes.contains(($0.picture as? PublishedPicture)?.entry.blurHash)
        }
    }
    // Plain pictures can share a BlurHash by the thousand.
    return named + alike.prefix(8)
  }
}
