import Foundation
import ShopbellSimulator
import ShopbellStore

/// "1 file" or "2 files".
func counted(_ count: Int, _ noun: String) -> String {
  "\(count) \(noun)\(count == 1 ? "" : "s")"
}

extension Date {
  /// The day in UTC, as 2027-01-04.
  var dayText: String { formatted(.iso8601.year().month().day()) }
}

extension StoreWorkFailed {
  var sentence: String {
    // The verifier's own remedy is to trust another root, which is not the customer's to choose.
    let isForeign = (error as? VerificationFailure)?.code == .untrustedRoot
    return "Could not \(work): \(isForeign ? "another store signed it." : "\(error)")"
  }
}

extension Preferences.SavedFile {
  var sizeText: String { "\((bytes + 999) / 1000) kB" }
}

extension Shop {
  nonisolated static let disclaimer: String = "This is a simulated store. No real money moves."
  nonisolated static let codeHint: String =
    "SUPPORTER makes your plan Pro Monthly: three months free, then paid until you cancel."

  /// Tells a customer who is stuck how to play the store's part.
  static func howToRun(_ action: StoreAction) -> String {
    "Use the test panel, or: wallpapers simulate '\(action)'"
  }

  func marks(for wallpaper: Wallpaper) -> String {
    let marks = [
      preferences.isFavourite(wallpaper) ? "♥" : nil, wallpaper.variants.count > 1 ? "❖" : nil,
      isLocked(wallpaper) ? "PRO" : nil,
    ]
    return marks.compactMap { $0 }.joined(separator: " ")
  }

  func access(to wallpaper: Wallpaper) -> String {
    wallpaper.isFree ? "free" : isLocked(wallpaper) ? "locked" : "unlocked"
  }

  /// All that a tile shows, in words.
  func describe(_ wallpaper: Wallpaper) -> String {
    let variants = wallpaper.variants.count
    let words = [
      wallpaper.title, wallpaper.collection, access(to: wallpaper), wallpaper.isNew ? "new" : nil,
      preferences.isFavourite(wallpaper) ? "favourite" : nil,
      variants > 1 ? "\(variants) variants" : nil,
    ]
    return words.compactMap { $0 }.joined(separator: ", ")
  }
}
