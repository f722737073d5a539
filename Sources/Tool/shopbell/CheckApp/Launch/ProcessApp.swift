import CommandLineKit
import Foundation
import ShopbellFaults

/// One launch of the app, in a process of its own.
final class ProcessApp: LaunchedApp {
  /// How many seconds of the store's time an app gets to put things right, in three goes.
  private static let waits: [Double] = [5, 60, 540]

  private let conversation: LaunchConversation

  init(_ conversation: LaunchConversation) { self.conversation = conversation }

  func terms() async throws -> AppTerms {
    guard case .terms(let terms)? = try await conversation.command(.tellTerms) else {
      throw CommandError("the driver did not give its terms")
    }
    return terms
  }

  func start(randomSeed: Int) async throws {
    let start = ToLaunch.Body.start(user: conversation.setting.user, randomSeed: randomSeed)
    guard case .threw(let error)? = try await call(start, "init()") else { return }
    // An app may fairly give up on a launch that trouble has spoilt.
    guard conversation.isTroubled else {
      throw CommandError("the driver's init() threw \(error.terminalSafe)")
    }
    conversation.end()
  }

  func use(_ gesture: Gesture) async throws -> String? {
    if case .threw(let error)? = try await result(of: gesture) { error } else { nil }
  }

  func result(of gesture: Gesture) async throws -> FromLaunch.Result? {
    switch gesture {
    case .buy: return try await call(.use(gesture), "buy(_:)")
    case .restore: return try await call(.use(gesture), "restore()")
    case .signIn: return try await call(.use(gesture), "signIn(_:)")
    case .leave, .comeBack: return try await call(.use(gesture), "enterForeground()")
    case .openSheet:
      conversation.holdsNextPurchase = true
      defer { conversation.holdsNextPurchase = false }
      return try await call(.use(gesture), "buy(_:)")
    case .confirmSheet:
      guard let answer = await conversation.completeHeldPurchase() else { return nil }
      return try await call(.closeSheet(answer), "buy(_:)")
    }
  }

  func granted() async throws -> Granted? {
    switch try await call(.tellGranted, "granted()") {
    case .granted(let granted)?: return conversation.setting.process.isSound ? granted : nil
    case .threw(let error)? where !conversation.isTroubled:
      throw CommandError("the driver's granted() threw \(error.terminalSafe)")
    default: return nil
    }
  }

  func showsIntroOffer(for productId: String) async throws -> Bool? {
    let result = try await call(.tellIntroOffer(productId: productId), "showsIntroOffer(for:)")
    return if case .introOffer(let isShown)? = result { isShown } else { nil }
  }

  func settle() async throws {
    if conversation.hasNews { _ = try await conversation.command(.run(seconds: 2)) }
  }

  func waitLonger(attempt: Int) async throws -> Bool {
    guard conversation.nextTimer != nil || conversation.hasNews, attempt < Self.waits.count else {
      return false
    }
    _ = try await conversation.command(.run(seconds: Self.waits[attempt]))
    return true
  }

  func host(_ body: @Sendable () throws -> Void) throws { try body() }
  func close() { conversation.end() }

  /// Nil if the app has crashed, or waits at the payment sheet.
  private func call(_ command: ToLaunch.Body, _ method: String) async throws -> FromLaunch.Result? {
    if let result = try await conversation.command(command) { return result }
    guard conversation.setting.process.isAlive, !conversation.isSheetUp else { return nil }
    throw Violation(
      .noHang, "the driver's \(method) has not returned after ten minutes of the store's time",
      situation: "\(method) waits for something that never comes")
  }
}
