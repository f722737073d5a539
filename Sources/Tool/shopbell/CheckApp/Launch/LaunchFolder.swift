import Foundation
import ShopbellFaults

/// The temporary folder that stands for one device's disk, and for its app's server's.
struct LaunchFolder: Sendable {
  private let root: URL

  private var device: URL { root.appending(path: "device") }
  private var home: URL { device.appending(path: "home") }
  /// All that the launches have printed.
  var log: URL { root.appending(path: "output.log") }

  init() throws {
    root = URL.temporaryDirectory.resolvingSymlinksInPath().appending(path: "shopbell-\(UUID())")
    try FileManager.default.createDirectory(
      at: root, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    try Data().write(to: log)
    try makeHome()
  }

  /// The variables that send each of a launch's files here.
  var environment: [String: String] {
    let inHome = [
      "TMPDIR": "tmp", "XDG_DATA_HOME": "Library/Application Support",
      "XDG_CACHE_HOME": "Library/Caches", "XDG_CONFIG_HOME": "Library/Configuration",
    ]
    let besideHome: [LaunchVariable: String] = [
      .keychain: "keychain.plist", .iCloud: "iCloud.plist", .serverFolder: "server",
      .receiptFolder: "StoreKit",
    ]
    var variables = inHome.mapValues { home.appending(path: $0).path }
    (variables["HOME"], variables["CFFIXED_USER_HOME"]) = (home.path, home.path)
    for (variable, path) in besideHome {
      variables[variable.rawValue] = device.appending(path: path).path
    }
    return variables
  }

  /// As on iOS, the Keychain and iCloud outlive the app.
  func deleteApp() throws {
    try FileManager.default.removeItem(at: home)
    try makeHome()
  }

  func eraseDevice() throws {
    try FileManager.default.removeItem(at: device)
    try makeHome()
    guard truncate(log.path, 0) == 0 else { throw CocoaError(.fileWriteUnknown) }
  }

  func remove() { try? FileManager.default.removeItem(at: root) }

  /// The end of the log, where a trap's message is.
  func lastOutput(limit: Int = 64 << 10) -> String {
    guard let file = try? FileHandle(forReadingFrom: log), let size = try? file.seekToEnd() else {
      return ""
    }
    try? file.seek(toOffset: size - min(size, UInt64(limit)))
    return String(decoding: (try? file.readToEnd()) ?? Data(), as: UTF8.self)
  }

  /// The folders that an app finds on a new device. Application Support is not among them.
  private func makeHome() throws {
    for path in ["home/Documents", "home/Library/Caches", "home/tmp", "server"] {
      try FileManager.default.createDirectory(
        atPath: "\(device.path)/\(path)", withIntermediateDirectories: true)
    }
  }
}
