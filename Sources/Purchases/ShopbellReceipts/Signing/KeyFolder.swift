import Foundation

/// A folder of key files that several processes may open at once.
struct KeyFolder: Sendable {
  private static let largestFile: Int = 64 << 10

  private let url: URL

  init(_ url: URL) throws(SigningFailure) {
    self.url = url
    do {
      try FileManager.default.createDirectory(
        at: url, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    } catch {
      throw SigningFailure(
        .fileSystem, "cannot make the folder \(url.path): \(error.localizedDescription)")
    }
  }

  /// Reads a file, after making it if nobody has yet. One that exists is never written to.
  func load<Value>(
    _ name: String, parse: (Data) -> Value?, make: () throws(SigningFailure) -> String
  ) throws(SigningFailure) -> Value {
    let path = url.appending(path: name).path
    let contents = try locked { () throws(SigningFailure) in
      if let contents = try read(path) { return contents }
      let contents = Data(try make().utf8)
      try write(contents, to: path, mode: 0o600)
      return contents
    }
    guard let value = parse(contents) else {
      throw SigningFailure(.damagedKeyFile, "\(path) is damaged, and was left as it is. \(remedy)")
    }
    return value
  }

  /// Keeps a file that is no secret up to date.
  func publish(_ contents: Data, as name: String) throws(SigningFailure) {
    let path = url.appending(path: name).path
    try locked { () throws(SigningFailure) in
      if try read(path) != contents { try write(contents, to: path, mode: 0o644) }
    }
  }

  func contains(_ name: String) -> Bool {
    FileManager.default.fileExists(atPath: url.appending(path: name).path)
  }

  /// Renames those of the files that exist, all with the first number that none of them has had.
  func setAside(_ names: [String]) throws(SigningFailure) {
    try locked { () throws(SigningFailure) in
      var number = 1
      while names.contains(where: { contains("\($0).old-\(number)") }) { number += 1 }
      for name in names where contains(name) {
        let path = url.appending(path: name).path
        guard rename(path, "\(path).old-\(number)") == 0 else { throw failure("rename", path) }
      }
    }
  }

  func missing(_ name: String) -> SigningFailure {
    SigningFailure(
      .missingKeyFile,
      "\(url.appending(path: name).path) is missing, though this folder has had keys. \(remedy)")
  }

  private var remedy: String {
    "Restore it, use another folder, or ask for new keys under a new root: run shopbell serve once "
      + "with this folder as --data and with --new-keys (in code, makesNewKeys: true)."
  }

  /// The system drops the lock of a process that is killed.
  private func locked<Result>(
    _ body: () throws(SigningFailure) -> Result
  ) throws(SigningFailure) -> Result {
    let folder = open(url.path, O_RDONLY | O_CLOEXEC)
    guard folder >= 0 else { throw failure("open", url.path) }
    defer { close(folder) }
    while flock(folder, LOCK_EX) != 0 {
      guard errno == EINTR else { throw failure("lock", url.path) }
    }
    defer { flock(folder, LOCK_UN) }
    return try body()
  }

  private func read(_ path: String) throws(SigningFailure) -> Data? {
    let file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    if file < 0 && errno == ENOENT { return nil }
    guard file >= 0 else { throw failure("read", path) }
    do {
      return try FileHandle(fileDescriptor: file, closeOnDealloc: true)
        .read(upToCount: Self.largestFile) ?? Data()
    } catch {
      throw SigningFailure(.fileSystem, "cannot read \(path): \(error.localizedDescription)")
    }
  }

  /// The file appears whole or not at all, and has its mode from the first byte.
  private func write(_ contents: Data, to path: String, mode: mode_t) throws(SigningFailure) {
    let draft = path + ".new"
    unlink(draft)
    let file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
    guard file >= 0 else { throw failure("write", path) }
    do {
      let handle = FileHandle(fileDescriptor: file, closeOnDealloc: true)
      try handle.write(contentsOf: contents)
      try handle.synchronize()
      #if canImport(Darwin)
        // There `fsync` leaves the bytes in the drive's cache. Not every file system can do more.
        _ = withExtendedLifetime(handle) { fcntl(file, F_FULLFSYNC) }
      #endif
    } catch {
      throw SigningFailure(.fileSystem, "cannot write \(path): \(error.localizedDescription)")
    }
    guard rename(draft, path) == 0 else { throw failure("write", path) }
  }

  private func failure(_ work: String, _ path: String, code: Int32 = errno) -> SigningFailure {
    SigningFailure(.fileSystem, "cannot \(work) \(path): \(String(cString: strerror(code)))")
  }
}
