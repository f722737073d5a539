import Foundation
import StoreKit

/// An actor with a ledger in a JSON file. It sells coins, a pass of 30 days and a lasting unlock.
actor TrailsShop {
  struct Entry: Codable {
    let productId: String
    let date: Date
    let isRevoked: Bool
  }

  struct Ledger: Codable {
    var coinPacks: [String: Int] = [:]
    var entries: [String: Entry] = [:]
  }

  static let shared: TrailsShop = TrailsShop()
  private static let file = URL.documentsDirectory.appending(path: "ledger.json")

  private var ledger =
    (try? JSONDecoder().decode(Ledger.self, from: Data(contentsOf: TrailsShop.file))) ?? Ledger()
  private var lastReading: Task<Void, Never>?

  var coinPacks: Int { ledger.coinPacks.values.reduce(0, +) }

  var isUnlocked: Bool {
    let unlocks = ledger.entries.values.filter { $0.productId == "unlock" }
    if Bug.isOn(.refundOutweighsNewPurchase), unlocks.contains(where: \.isRevoked) { return false }
    return unlocks.contains { !$0.isRevoked }
  }

  /// A pass that is bought while another runs begins when that one ends.
  var hasPass: Bool {
    let dates = ledger.entries.values.filter { $0.productId == "pass" && !$0.isRevoked }.map(\.date)
    if Bug.isOn(.passNeverEnds) { return !dates.isEmpty }
    let end = dates.sorted().reduce(Date.distantPast) { end, date in
      (Bug.isOn(.passesDoNotAddUp) ? date : max(end, date)) + 30 * 86_400
    }
    return Date() < end
  }

  func start() {
    Task { for await update in Transaction.updates { try? await deliver(update) } }
    Task { await catchUp() }
  }

  /// Takes in what happened while the app was away, and what it could not save before.
  func catchUp() async {
    await readHistory()
    try? save()
    for await result in Transaction.unfinished { try? await deliver(result) }
  }

  func buy(_ id: String, quantity: Int = 1) async throws {
    let product = try await Product.products(for: [id]).first
    let result = try await product?.purchase(options: quantity > 1 ? [.quantity(quantity)] : [])
    if case .success(let verification) = result { try await deliver(verification) }
  }

  func restore() async throws {
    try await AppStore.sync()
    await catchUp()
  }

  private func save() throws {
    try JSONEncoder().encode(ledger).write(to: Self.file, options: .atomic)
  }

  private func deliver(_ result: VerificationResult<Transaction>) async throws {
    let transaction =
      Bug.isOn(.unverifiedTrusted) ? result.unsafePayloadValue : try result.payloadValue
    if Bug.isOn(.finishesBeforeSaving) { await transaction.finish() }
    if transaction.productType != .consumable {
      await readHistory()
    } else if transaction.revocationDate == nil {
      credit(transaction)
    }
    if !Bug.isOn(.savesOnlyLater) { try save() }
    await transaction.finish()
  }

  private func credit(_ transaction: Transaction) {
    var key = String(transaction.id)
    if Bug.isOn(.coinsKeyedByProduct) { key = transaction.productID }
    if Bug.isOn(.everyDeliveryCredited) { key += "-\(ledger.coinPacks.count)" }
    ledger.coinPacks[key] = Bug.isOn(.quantityIgnored) ? 1 : transaction.purchasedQuantity
  }

  /// Readings take turns, so that an earlier one cannot overwrite a later one.
  private func readHistory() async {
    let reading = Task { [lastReading] in
      await lastReading?.value
      var entries: [String: Entry] = [:]
      for await case .verified(let item) in Transaction.all where item.productType != .consumable {
        entries[String(item.id)] = Entry(
          productId: item.productID, date: item.purchaseDate, isRevoked: item.revocationDate != nil)
      }
      if Bug.isOn(.refundTakenAsDuplicate) { entries.merge(ledger.entries) { _, known in known } }
      ledger.entries = entries
    }
    lastReading = reading
    await reading.value
  }
}
