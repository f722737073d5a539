import Foundation
import ShopbellStore
import Synchronization

/// The file that shows an app its device's receipt.
///
/// Signing is slow, so nothing is signed or written until the app has shown that it reads the file.
final class ReceiptFile: Sendable {
  private let backend: ChannelBackend
  private let url: URL
  private let temporaryFolder: URL?
  private let isInUse = Mutex(false)

  init(backend: ChannelBackend, folder: URL?) {
    let place = folder ?? URL.temporaryDirectory.appending(path: "shopbell-\(UUID())")
    self.backend = backend
    // Apps tell the sandbox from production by this name.
    url = place.appending(path: "sandboxReceipt")
    temporaryFolder = folder == nil ? place : nil
  }

  /// Where the file is. From this call on it follows the device's receipt, since apps keep the URL.
  @discardableResult
  func open() throws -> URL {
    try isInUse.withLock { isInUse in
      if !isInUse { try write() }
      isInUse = true
    }
    return url
  }

  /// Call it after the device has taken a new receipt.
  func update() throws { try isInUse.withLock { if $0 { try write() } } }

  func close() {
    isInUse.withLock { isInUse in
      if isInUse, let temporaryFolder { try? FileManager.default.removeItem(at: temporaryFolder) }
      isInUse = false
    }
  }

  private func write() throws {
    let files = FileManager.default
    if let data = try backend.receipt() {
      try files.createDirectory(
        at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
      try data.write(to: url, options: .atomic)
    } else if files.fileExists(atPath: url.path) {
      try files.removeItem(at: url)
    }
  }
}
