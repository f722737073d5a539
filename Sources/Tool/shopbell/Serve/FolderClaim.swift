import CommandLineKit
import Foundation

/// One server's hold on a data folder. A second server would send the same notifications again.
///
/// The hold ends with the process, however that ends.
enum FolderClaim {
  /// A server that has just been told to stop gets a second to do so.
  private static let tries: Int = 50
  private static let pause: Duration = .milliseconds(20)

  static func take(_ folder: URL) async throws {
    let path = folder.appending(path: "serve.lock").path
    let file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o666)
    guard file >= 0 else {
      throw CommandError("\(path.terminalSafe): \(String(cString: strerror(errno)))")
    }
    for _ in 0..<tries {
      // A file system that has no locks is no reason to refuse.
      if flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK { return }
      try await Task.sleep(for: pause)
    }
    throw CommandError(
      "\(folder.path.terminalSafe) is in use by another server; stop it, or give another --data")
  }
}
