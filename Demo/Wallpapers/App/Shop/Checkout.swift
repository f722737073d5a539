import Foundation
import ShopbellEvents

/// Shows the payment sheet, and lets one run pay at a time, of all that share a data folder.
///
/// While a pack of credits is paid for and not yet finished, the store answers an order for another
/// by handing back the first. That is right after a crash, but would make two runs' orders into one.
@MainActor
final class Checkout {
  private let presenter: WeakDelegate<any PaymentPresenter>
  private let lockFile: URL
  private var lock: FileHandle?
  private var warning: String?

  init(presenter: WeakDelegate<any PaymentPresenter>, lockFile: URL) {
    self.presenter = presenter
    self.lockFile = lockFile
  }

  /// Runs a purchase. If the store asks the customer to confirm it, they see `warning` too.
  func pay<Value>(warning: String?, _ purchase: @MainActor () async throws -> Value) async throws
    -> Value
  {
    try await takeLock()
    defer { releaseLock() }
    self.warning = warning
    return try await purchase()
  }

  /// A customer can take any time to answer, and other runs need not wait for that.
  func confirm(_ prompt: PaymentPrompt) async -> Bool {
    var prompt = prompt
    prompt.warning = warning
    releaseLock()
    guard await presenter.confirm(prompt) else { return false }
    return (try? await takeLock()) != nil
  }

  private func takeLock() async throws {
    lock = try await onWorkerThread { [lockFile] in try lockFile.lock() }
  }

  private func releaseLock() {
    try? lock.take()?.close()
  }
}
