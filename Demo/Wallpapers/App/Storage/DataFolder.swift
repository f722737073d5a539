import Foundation

/// Where everything that the program remembers lives.
struct DataFolder {
  let url: URL

  /// With no path, the folder is `shopbell-wallpapers` in the XDG data folder.
  init(path: String?) {
    let environment = ProcessInfo.processInfo.environment
    let home = environment["HOME"] ?? NSHomeDirectory()
    // The XDG rules say to ignore a relative path.
    let base = environment["XDG_DATA_HOME"].flatMap { $0.hasPrefix("/") ? $0 : nil }
    url =
      URL(filePath: path ?? (base ?? home + "/.local/share") + "/shopbell-wallpapers").absoluteURL
  }

  /// The simulated store's ledger and keys. In real life these are Apple's, and out of reach.
  var store: URL { url.appending(path: "store") }
  var preferences: URL { url.appending(path: "shelf.json") }
  var paymentLock: URL { url.appending(path: "till.lock") }
  var pictures: URL { url.appending(path: "pictures") }
  var cache: URL { url.appending(path: "cache") }

  func purchases(from store: any TestStore) -> URL {
    url.appending(path: store.name.isEmpty ? "purchases.json" : "purchases-\(store.name).json")
  }
}
