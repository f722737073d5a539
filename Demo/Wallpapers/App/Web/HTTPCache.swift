import CommandLineKit
import Foundation
import WallpaperArt

/// Fetches URLs through a folder of earlier answers, which also stand in when the server fails.
struct HTTPCache: Sendable {
  private struct Record: Codable {
    let url: URL
    var policy: CachePolicy
    var body: Data
  }

  private static let capacity: Int = 500_000_000

  let folder: URL

  /// An answer replaces the stored one only if `parse` accepts it.
  func fetch<Value>(_ url: URL, limit: Int, parse: (Data) throws -> Value) async throws
    -> Fetched<Value>
  {
    let stored = record(for: url)
    if let stored, stored.policy.isFresh(at: Date()), let value = try? parse(stored.body) {
      return Fetched(value: value)
    }
    do {
      let record = try await download(url, limit: limit, stored: stored)
      let value = try parse(record.body)
      store(record)
      return Fetched(value: value)
    } catch {
      guard let stored, stored.policy.mayUseStale else { throw error }
      return Fetched(value: try parse(stored.body), warning: "\(error). Using the cached copy.")
    }
  }

  private func download(_ url: URL, limit: Int, stored: Record?) async throws -> Record {
    let reply = try await Downloader.get(
      url, headers: stored?.policy.conditions ?? [:], limit: limit)
    if reply.status == 304, var stored {
      stored.policy = stored.policy.renewed(by: reply.headers, at: Date())
      return stored
    }
    guard reply.status == 200 else {
      throw CommandError("the server answered with status \(reply.status)")
    }
    return Record(
      url: url, policy: CachePolicy(headers: reply.headers, received: Date()), body: reply.body)
  }

  private func record(for url: URL) -> Record? {
    let record = try? PropertyListDecoder().decode(
      Record.self, from: Data(contentsOf: file(for: url)))
    return record?.url == url ? record : nil
  }

  /// A cache that cannot be written costs only speed, so failures here are passed over.
  private func store(_ record: Record) {
    let file = file(for: record.url)
    guard record.policy.mayStore else {
      try? FileManager.default.removeItem(at: file)
      return
    }
    let encoder = PropertyListEncoder()
    encoder.outputFormat = .binary
    try? file.writeAtomically(encoder.encode(record), replacing: true)
    // Listing the folder is slow, so it happens about once for every 10 MB that is written.
    if Int.random(in: 0..<10_000_000) < record.body.count { trim() }
  }

  /// Deletes the oldest files until the rest fit.
  private func trim() {
    let keys: Set<URLResourceKey> = [.fileSizeKey, .contentModificationDateKey]
    let urls = try? FileManager.default.contentsOfDirectory(
      at: folder, includingPropertiesForKeys: nil)
    let files = (urls ?? []).map { url in
      let values = try? url.resourceValues(forKeys: keys)
      return (
        url: url, size: values?.fileSize ?? 0, date: values?.contentModificationDate ?? .distantPast
      )
    }
    var total = 0
    for file in files.sorted(by: { $0.date > $1.date }) {
      total += file.size
      if total > Self.capacity { try? FileManager.default.removeItem(at: file.url) }
    }
  }

  private func file(for url: URL) -> URL {
    var random = SeededRandom(seededBy: [url.absoluteString])
    return folder.appending(path: String(random.next(), radix: 16))
  }
}
