import Foundation

/// A folder in the user's cache, and a record of what its contents were built from.
struct KeptBuild {
  let folder: URL

  /// Each `key` has a folder of its own.
  init(kind: String, key: String) throws {
    // FNV-1a, because Swift's own hashes differ from one run to the next.
    let hash = key.utf8.reduce(0xcbf2_9ce4_8422_2325 as UInt64) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01b3
    }
    folder = FileManager.default.urls(for: .cachesDirectory, in: .userDomainMask)[0]
      .appending(path: "shopbell/\(kind)-\(String(hash, radix: 16))")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  }

  /// Builds, unless the last build that succeeded had the same settings and the same files.
  /// Two checks that want the same build take turns.
  func update(settings: [String], files: [URL], build: () throws -> Void) throws {
    let lock = open(folder.path, O_RDONLY | O_CLOEXEC)
    defer { close(lock) }
    flock(lock, LOCK_EX)

    let record = folder.appending(path: "inputs")
    let inputs = Data((settings + (try files.map(Self.version))).joined(separator: "\n").utf8)
    guard (try? Data(contentsOf: record)) != inputs else { return }
    try? FileManager.default.removeItem(at: record)
    try build()
    try inputs.write(to: record)
  }

  private static func version(of file: URL) throws -> String {
    let facts = try FileManager.default.attributesOfItem(
      atPath: file.resolvingSymlinksInPath().path)
    let time = (facts[.modificationDate] as? Date)?.timeIntervalSince1970
    return "\(file.path) \(facts[.size] ?? 0) \(time ?? 0)"
  }
}

extension URL {
  /// The files in and below this folder, sorted, without those in hidden folders.
  func filesBelow(limit: Int = .max, where isWanted: (URL) -> Bool) -> [URL] {
    let all = FileManager.default.enumerator(
      at: self, includingPropertiesForKeys: nil, options: .skipsHiddenFiles)
    let files = all?.prefix(limit).compactMap { $0 as? URL } ?? []
    return files.filter(isWanted).sorted { $0.path < $1.path }
  }
}
