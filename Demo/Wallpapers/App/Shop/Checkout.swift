import Foundation
import ShopbellEvents

/// Shows the payment sheet, and lets one run pay at a time, of all that share a data folder.
///
/// While a pack of credits is paid for and not yet finished, the store answers an order for another
/// by handing back the first. That is right after a crash, but would make two runs' orders into one.
@MainActor
final class Checkout {
  let presenter: WeakDelegate<any PaymentPresenter>
  private let lockFile: URL
  private var lock: FileHandle?
  private var warning: String?
  private var termsHold: @MainActor () async -> Bool = { true }

  init(lockFile: URL, center: EventCenter) {
    presenter = WeakDelegate(center: center)
    self.lockFile = lockFile
  }

  /// Runs a purchase. If the store asks the customer to confirm it, they see `warning` too, and
  /// their yes counts only if `termsHold` afterwards.
  func pay<Value>(
    warning: String?, termsHold: @escaping @MainActor () async -> Bool,
    _ purchase: @MainActor () async throws -> Value
  ) async throws -> Value {
    try await takeLock()
    defer { releaseLock() }
    (self.warning, self.termsHold) = (warning, termsHold)
    return try await purchase()
  }

  /// A customer can take any time to answer, and other runs need not wait for that.
  func confirm(_ prompt: PaymentPrompt) async -> Bool {
    var warned = prompt
    warned.warning = warning
    releaseLock()
    let agrees = await presenter.ask("confirm", default: false) { [warned] in
      await $0.confirm(warned)
    }
    guard agrees, (try? await takeLock()) != nil else { return false }
    return await termsHold()
  }

  private func takeLock() async throws {
    lock = try await onWorkerThread { [lockFile] in try lockFile.lock() }
  }

  private func releaseLock() {
    try? lock.take()?.close()
  }
}
