import CommandLineKit
import Foundation
import WallpaperArt
import WallpaperPurchases

/// Where a picture is written.
enum Destination {
  case file(URL, replacing: Bool)
  /// Under a name of the shop's choosing, which no file there has yet.
  /// When `reusing`, a file there that holds this very picture serves instead.
  case folder(URL, reusing: Bool = false)
}

extension Shop {
  func isLocked(_ wallpaper: Wallpaper) -> Bool {
    needsCredit(wallpaper) && unlock(of: wallpaper) == nil
  }

  /// Reads a published picture again, as its file may have been swapped since the catalog was read.
  func isLockedNow(_ wallpaper: Wallpaper) async -> Bool {
    guard needsCredit(wallpaper) else { return false }
    return await unlock(of: wallpaper)?.isFor(wallpaper) != true
  }

  private func needsCredit(_ wallpaper: Wallpaper) -> Bool {
    !wallpaper.isFree && account.membership == nil
  }

  private func unlock(of wallpaper: Wallpaper) -> Unlock? {
    account.unlocks.first { catalogLoader.unlockedIds[$0] == wallpaper.id }
  }

  func setFavourite(_ isFavourite: Bool, _ wallpaper: Wallpaper) throws -> String {
    try preferences.update { preferences in
      if isFavourite {
        preferences.favourites.insert(wallpaper.id)
      } else {
        preferences.favourites.remove(wallpaper.id)
      }
    }
    return "\(wallpaper.title) is \(isFavourite ? "a" : "no longer a") favourite."
  }

  /// The paywall. Every way to a full-size picture comes through here.
  func png(of wallpaper: Wallpaper, _ variant: Wallpaper.Variant, size: PixelSize?) async throws
    -> Data
  {
    guard await !isLockedNow(wallpaper) else {
      throw Refusal("\(wallpaper.title) is locked. Subscribe, or unlock it with a credit.")
    }
    let (tenths, progress) = AsyncStream<Int>.makeStream()
    async let png: Data = {
      defer { progress.finish() }
      return try await variant.picture.png(size) { progress.yield(Int($0 * 10)) }
    }()
    var shown: Int?
    for await tenth in tenths where tenth != shown {
      shown = tenth
      onProgress(tenth < 10 ? "Painting \(wallpaper.title): \(tenth * 10)%" : "Writing the PNG")
    }
    return try await png
  }

  func save(
    _ wallpaper: Wallpaper, _ variant: Wallpaper.Variant, size: PixelSize?,
    to destination: Destination
  ) async throws -> URL {
    // Painting can take a while, so a name that will not do is refused first.
    if case .file(let url, _) = destination, url.namesAnotherPictureFormat {
      let name = url.deletingPathExtension().lastPathComponent + ".png"
      throw CommandError(
        "\(url.path): wallpapers are saved only as PNG, not \(url.pathExtension.uppercased()). "
          + "Name the file \(name.quoted).")
    }
    if case .file(let url, let replacing) = destination, url.exists, !isLocked(wallpaper) {
      guard replacing else { throw FileExists(url: url) }
      guard url.isRegularFile else { throw CommandError("\(url.path): is not an ordinary file") }
    }
    let data = try await png(of: wallpaper, variant, size: size)
    let variantName = wallpaper.variants.count > 1 ? variant.name : nil
    let name = [wallpaper.id, variantName, size?.description].compactMap { $0 }.joined(
      separator: " ")
    let url = try Self.write(data, named: name.slug, to: destination).standardizedFileURL
    try preferences.update { preferences in
      preferences.saved.removeAll { $0.path == url.path }
      preferences.saved.append(
        Preferences.SavedFile(path: url.path, id: wallpaper.id, bytes: data.count))
    }
    return url
  }

  func setDesktop(to wallpaper: Wallpaper, _ variant: Wallpaper.Variant, size: PixelSize?)
    async throws
    -> String
  {
    let size = size ?? (variant.picture is PaintedPicture ? .fourK : nil)
    let file = try await save(
      wallpaper, variant, size: size, to: .folder(data.pictures, reusing: true))
    return try await onWorkerThread { Desktop.apply(file) }
  }

  private static func write(_ data: Data, named name: String, to destination: Destination) throws
    -> URL
  {
    switch destination {
    case .file(let url, let replacing):
      try url.writeAtomically(data, replacing: replacing)
      return url
    case .folder(let folder, let reusing):
      var copy = 1
      while true {
        let url = folder.appending(path: copy == 1 ? "\(name).png" : "\(name)-\(copy).png")
        copy += 1
        if reusing, url.isRegularFile, (try? Data(readingFile: url.path, limit: data.count)) == data
        {
          return url
        }
        if url.exists { continue }
        do {
          try url.writeAtomically(data, replacing: false)
          return url
        } catch is FileExists {
          // Another run took the name first.
        }
      }
    }
  }
}
