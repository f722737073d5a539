import Combine
import StoreKit
import SwiftUI

/// Combine pipelines with a timer that watches the end of the period. Its coins are only a tip.
@MainActor final class WeatherPremium: ObservableObject {
  static let shared: WeatherPremium = WeatherPremium()
  nonisolated static let plans: [String] = ["basic.monthly", "basic.yearly"]

  @Published private(set) var isPremium: Bool = false
  @AppStorage("hasTipped") private(set) var hasTipped: Bool = false

  private let transactions = PassthroughSubject<StoreKit.Transaction, Never>()
  private let paidUntil = CurrentValueSubject<Date?, Never>(nil)
  private var subscriptions: Set<AnyCancellable> = []
  private var check: Task<Void, Never>?

  private init() {
    paidUntil.map { $0 != nil }.removeDuplicates().assign(to: &$isPremium)

    transactions
      .removeDuplicates { Bug.isOn(.renewalTakenAsDuplicate) && $0.originalID == $1.originalID }
      .sink { transaction in Task { await self.accept(transaction) } }
      .store(in: &subscriptions)

    let periodEnded = Timer.publish(every: 60, on: .main, in: .common).autoconnect()
      .filter { [paidUntil] now in paidUntil.value.map { $0 <= now } ?? false }
      .map { _ in () }
    NotificationCenter.default.publisher(for: UIApplication.didBecomeActiveNotification)
      .map { _ in () }
      .merge(with: periodEnded)
      .filter { !Bug.isOn(.expiryNoticedOnlyAtLaunch) }
      .prepend(())
      .sink { self.checkPlan() }
      .store(in: &subscriptions)

    if Bug.isOn(.nobodyListensForUpdates) { return }
    Task {
      for await case .verified(let transaction) in StoreKit.Transaction.updates {
        transactions.send(transaction)
      }
    }
  }

  func buy(_ id: String) async throws {
    let result = try await Product.products(for: [id]).first?.purchase()
    if case .success(.verified(let transaction)) = result { transactions.send(transaction) }
  }

  func restore() async throws {
    try await AppStore.sync()
    checkPlan()
  }

  private func accept(_ transaction: StoreKit.Transaction) async {
    if Self.plans.contains(transaction.productID) {
      checkPlan()
    } else {
      hasTipped = true
      if Bug.isOn(.tipsNotFinished) { return }
    }
    await transaction.finish()
  }

  /// In a grace period the date has passed, so the timer asks again each minute.
  private func checkPlan() {
    check?.cancel()
    check = Task {
      var end: Date?
      for await case .verified(let transaction) in StoreKit.Transaction.currentEntitlements {
        if Self.plans.contains(transaction.productID) { end = transaction.expirationDate }
      }
      if Bug.isOn(.graceForThoseWhoCancel), end == nil {
        end = paidUntil.value.flatMap { Date() < $0 + 14 * 86_400 ? $0 : nil }
      }
      if !Task.isCancelled { paidUntil.send(end) }
    }
  }
}
