import Foundation
import StoreKit

/// An app with users, whose server keeps their coins. It tries a request four times.
@MainActor final class ArcadeBilling {
  struct Credit: Codable {
    /// The server ignores a key that it has seen.
    let key: String
    let user: UUID
    let packs: Int
  }

  private(set) var user: UUID
  /// Who bought the unlock. Nil stands for a purchase with no token, which serves every user.
  private var unlockOwners: [UUID?] = []
  private var refreshCount = 0

  var isUnlocked: Bool {
    unlockOwners.contains { $0 == nil || $0 == user || Bug.isOn(.unlockSharedBetweenUsers) }
  }

  init(user: UUID) {
    self.user = user
    Task {
      if Bug.isOn(.queueClearedAtLaunch) {
        for await result in Transaction.unfinished { await result.unsafePayloadValue.finish() }
      }
      Task { await resume() }
      for await update in Transaction.updates { try? await fulfill(update) }
    }
  }

  func signIn(_ user: UUID) { self.user = user }

  func resume() async {
    await refreshUnlock()
    for await result in Transaction.unfinished { try? await fulfill(result) }
  }

  func buy(_ id: String) async throws {
    let options: Set<Product.PurchaseOption> =
      Bug.isOn(.accountTokenNotSent) ? [] : [.appAccountToken(user)]
    let result = try await Product.products(for: [id]).first?.purchase(options: options)
    if case .success(let verification) = result { try await fulfill(verification) }
  }

  func restore() async throws {
    try await AppStore.sync()
    await resume()
  }

  private func fulfill(_ result: VerificationResult<Transaction>) async throws {
    let transaction = try result.payloadValue
    if Bug.isOn(.finishesBeforeTheServerKnows) { await transaction.finish() }
    if transaction.productType != .consumable {
      await refreshUnlock()
    } else if transaction.revocationDate == nil {
      try await report(transaction)
    }
    if Bug.isOn(.finishesTheLatestInstead) {
      await Transaction.latest(for: transaction.productID)?.unsafePayloadValue.finish()
    } else {
      await transaction.finish()
    }
  }

  private func report(_ transaction: Transaction) async throws {
    let credit = Credit(
      key: Bug.isOn(.secondReportCountsAgain) ? UUID().uuidString : String(transaction.id),
      user: Bug.isOn(.creditsWhoeverIsSignedIn) ? user : transaction.appAccountToken ?? user,
      packs: transaction.purchasedQuantity)
    var request = URLRequest(url: URL(string: "https://arcade.example/credits")!)
    request.httpMethod = "POST"
    request.httpBody = try JSONEncoder().encode(credit)
    for pause in [0, 1, 2, 4] {
      if pause > 0 { try await Task.sleep(for: .seconds(pause)) }
      guard let (_, response) = try? await URLSession.shared.data(for: request) else { continue }
      if (response as? HTTPURLResponse)?.statusCode == 200 { return }
      if Bug.isOn(.serverErrorTakenAsSuccess) { return }
    }
    throw URLError(.cannotConnectToHost)
  }

  private func refreshUnlock() async {
    refreshCount += 1
    let thisRefresh = refreshCount
    var owners: [UUID?] = []
    for await case .verified(let transaction) in Transaction.currentEntitlements {
      if transaction.productID == "unlock" { owners.append(transaction.appAccountToken) }
    }
    if thisRefresh == refreshCount { unlockOwners = owners }
  }
}
