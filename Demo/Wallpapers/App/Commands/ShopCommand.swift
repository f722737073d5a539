import CommandLineKit
import Foundation
import ShopbellEvents
import ShopbellStore
import Synchronization
import TerminalKit
import WallpaperPurchases

extension Option {
  static let json: Option = .flag("json", "Print JSON")
  static let yes: Option = .flag("yes", "Pay without being asked")
}

extension Command {
  /// A command that works on the open shop. A refusal, the store's or the app's, is exit status 1.
  static func inShop(
    _ name: String, _ summary: String, operands: [Operand] = [], options: [Option] = [],
    examples: [String] = [], details: String = "",
    body: @escaping @MainActor (Shop, Invocation) async throws -> Void
  ) -> Command {
    Command(
      name: name, summary: summary, operands: operands, options: options, examples: examples,
      details: details
    ) { call in
      try await call.withShop(in: DataFolder(path: call.value("data"))) { try await body($0, call) }
    }
  }
}

extension Invocation {
  /// Opens the shop for `body`. Warnings go to standard error until `body` takes over the screen.
  @MainActor
  func withShop(
    in data: DataFolder, ownsScreen: Bool = false, body: @MainActor (Shop) async throws -> Void
  )
    async throws -> ExitStatus
  {
    let center = EventCenter()
    center.trace = has("trace") ? EventTrace() : nil
    // Each refresh meets a lasting fault again.
    let said = Mutex<Set<String>>([])
    @Sendable func warnOnce(_ text: String) {
      if said.withLock({ $0.insert(text).inserted }) { warn(text) }
    }
    let warnings = [
      center.observe(Warning.self, named: "Console") { warnOnce($0.text) },
      center.observe(StoreWorkFailed.self, named: "Console") { warnOnce($0.sentence) },
    ]
    let shop = try await Shop(
      data: data, catalog: value("catalog"), server: value("store"), center: center)
    let presenter = ConsolePresenter(call: self)
    shop.checkout.presenter.value = presenter
    shop.onProgress = errors.showProgress
    if ownsScreen { for token in warnings { token.cancel() } }
    // The diagram is of what the command did, and not of the launch that every command shares.
    center.trace?.removeAll()
    defer {
      withExtendedLifetime((presenter, warnings)) {}
      output.flush()
      if has("trace"), let trace = center.trace {
        errors.line(trace.diagram(width: Terminal.size.width))
      }
    }
    do {
      defer { if !ownsScreen { errors.clearProgress() } }
      try await body(shop)
      return .done
    } catch let error
      where error is Refusal || error is PaymentError || error is VerificationFailure
    {
      warn("\(error)")
      return .no
    }
  }

  /// Prints a sentence that may hold a catalog's or a user's words.
  func say(_ sentence: String) {
    errors.clearProgress()
    output.line(sentence.terminalSafe)
  }

  /// The operand `name`, which must be one of `choices`.
  func merchandise(_ name: String, among choices: [Merchandise]) throws(UsageError) -> Merchandise {
    let word = operand(name)
    guard
      let item = choices.first(where: { [$0.rawValue, $0.productId].contains(word.lowercased()) })
    else {
      throw UsageError(
        "\(name) is one of \(choices.map(\.rawValue).joined(separator: ", ")), not \(word.quoted)")
    }
    return item
  }
}

/// The payment sheet of the command line.
@MainActor
private final class ConsolePresenter: PaymentPresenter {
  private let call: Invocation

  init(call: Invocation) {
    self.call = call
  }

  func confirm(_ prompt: PaymentPrompt) -> Bool {
    call.output.flush()
    call.errors.line("\(prompt.name): \(prompt.terms) \(prompt.today)".terminalSafe)
    if let warning = prompt.warning { call.errors.line("Warning: \(warning)".terminalSafe) }
    call.errors.line(Shop.disclaimer)
    if call.has("yes") { return true }
    call.errors.write("Pay? [y/N] ")
    guard let answer = readLine() else {
      call.errors.line("no answer. Add --yes to pay without being asked.")
      return false
    }
    return ["y", "yes"].contains(
      answer.lowercased().trimmingCharacters(in: .whitespacesAndNewlines))
  }
}
