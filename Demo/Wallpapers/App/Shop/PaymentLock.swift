import Foundation

/// Lets one run pay at a time, of all that share a data folder.
///
/// While a pack of credits is paid for and not yet finished, the store answers an order for another
/// by handing back the first. That is right after a crash, but would make two runs' orders into one.
@MainActor
final class PaymentLock {
  private let lockFile: URL
  private var lock: FileHandle?

  init(lockFile: URL) {
    self.lockFile = lockFile
  }

  func whileHeld<Value>(_ pay: @MainActor () async throws -> Value) async throws -> Value {
    try await enter()
    defer { leave() }
    return try await pay()
  }

  /// A customer can take any time to answer, and other runs need not wait for that.
  func whileReleased(_ ask: @MainActor () async -> Bool) async -> Bool {
    leave()
    guard await ask() else { return false }
    return (try? await enter()) != nil
  }

  private func enter() async throws {
    lock = try await onWorkerThread { [lockFile] in try lockFile.lock() }
  }

  private func leave() {
    try? lock.take()?.close()
  }
}
