import CommandLineKit
import Foundation

/// A file was not written because its name is taken.
struct FileExists: Error, CustomStringConvertible {
  let url: URL

  var description: String { "\(url.path): exists already. Add --force to replace it." }
}

extension URL {
  /// True for a symbolic link to nowhere too, since that also takes up the name.
  var exists: Bool {
    var status = stat()
    return lstat(path, &status) == 0
  }

  var isFolder: Bool { fileType == S_IFDIR }
  var isRegularFile: Bool { fileType == S_IFREG }

  var isSymbolicLink: Bool {
    var status = stat()
    return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
  }

  /// Whether the name promises a picture that is not a PNG.
  var namesAnotherPictureFormat: Bool {
    [
      "avif", "bmp", "gif", "heic", "heif", "ico", "jfif", "jp2", "jpe", "jpeg", "jpg", "jxl",
      "pdf",
      "ppm", "psd", "svg", "tga", "tif", "tiff", "webp",
    ].contains(pathExtension.lowercased())
  }

  var modificationDate: Date? {
    (try? FileManager.default.attributesOfItem(atPath: path))?[.modificationDate] as? Date
  }

  private var fileType: mode_t? {
    var status = stat()
    return stat(path, &status) == 0 ? status.st_mode & S_IFMT : nil
  }

  func createFolder() throws(CommandError) {
    guard !isFolder else { return }
    if pathComponents.count > 1 { try absoluteURL.deletingLastPathComponent().createFolder() }
    guard mkdir(path, 0o777) == 0 || isFolder else {
      throw failure("cannot be made a folder")
    }
  }

  /// Writes the whole file or nothing, even if the process is killed. Makes missing folders.
  func writeAtomically(_ data: Data, replacing: Bool) throws {
    let folder = deletingLastPathComponent()
    try folder.createFolder()
    let draft = folder.appending(path: ".wallpapers-\(UUID().uuidString)").path
    guard let file = fopen(draft, "wbx") else { throw failure("cannot be written") }
    defer {
      fclose(file)
      unlink(draft)
    }
    let isWhole = data.withUnsafeBytes { bytes in
      bytes.baseAddress.map { fwrite($0, 1, bytes.count, file) == bytes.count } ?? true
    }
    guard isWhole, fflush(file) == 0, fsync(fileno(file)) == 0 else {
      throw failure("cannot be written")
    }
    if !replacing {
      // Unlike a rename, a link fails if the name is taken. Some file systems have no links.
      if link(draft, path) == 0 { return }
      if exists { throw FileExists(url: self) }
    }
    guard rename(draft, path) == 0 else { throw failure("cannot be written") }
  }

  /// Runs `body` while no other process holds the lock that this file stands for.
  func withLock<Value>(_ body: () throws -> Value) throws -> Value {
    let lock = try lock()
    defer { try? lock.close() }
    return try body()
  }

  /// Waits for the lock that this file stands for, which is held until the handle is closed.
  func lock() throws -> FileHandle {
    let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw failure("cannot be opened") }
    let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    while flock(descriptor, LOCK_EX) != 0 {
      guard errno == EINTR else { throw failure("cannot be locked") }
    }
    return handle
  }

  private func failure(_ what: String) -> CommandError {
    let cause = String(cString: strerror(errno)).lowercased()
    return CommandError("\(path): \(what) (\(cause))")
  }
}
