import Foundation
import ShopbellSimulator
import ShopbellStore
import WallpaperPurchases

/// What stands in for Apple's store, with the controls that a test needs.
protocol TestStore: Sendable {
  var backend: any StoreBackend { get }
  var verifier: any PayloadVerifier { get }
  var clock: any StoreClock { get }
  /// Tells this store's purchases from another's, whose transaction ids may be the same.
  /// It is empty for the store in the data folder.
  var name: String { get }

  /// Runs scenario lines, and returns what happened in words. Throws ``BadLine`` or ``Refusal``.
  func run(_ lines: String) async throws -> [String]
  /// Also takes in what other processes have done.
  func state() async throws -> StoreState
}

/// A scenario line has a mistake in it.
struct BadLine: Error, CustomStringConvertible {
  let description: String
}

/// One line of a store's timeline.
func timelineText(date: Date, customer: String?, summary: String) -> String {
  "\(date.dayText) \(customer ?? "store"): \(summary)"
}

/// What the store knows about the customer. The test panel shows it, and it unlocks nothing.
struct StoreState: Equatable {
  static let customer: String = "me"

  var now: Date = StoreSimulator.defaultStart
  var asksToBuy: Bool = false
  var isCardFailing: Bool = false
  var awaitingApproval: [String] = []
  var transactions: [TransactionInfo] = []
  var renewals: [RenewalInfo] = []
  var refundRequestIds: [String] = []

  var refundRequests: [TransactionInfo] {
    transactions.filter { refundRequestIds.contains($0.transactionId) }
  }

  /// Whether a payment sheet's price and warning would be the same. Credits bear on neither.
  func hasSameMemberships(as other: StoreState) -> Bool {
    memberships == other.memberships
      && renewals.map(\.autoRenewStatus) == other.renewals.map(\.autoRenewStatus)
  }

  /// Whether each purchase of a plan or of Lifetime is in force, by transaction id.
  private var memberships: [String: Bool] {
    transactions.filter { $0.productId != Merchandise.credits.productId }.reduce(into: [:]) {
      $0[$1.transactionId] = $1.revocationDate == nil && ($1.expiresDate ?? .distantFuture) > now
    }
  }

  /// The latest purchase of a product that a refund can still be asked for.
  func refundable(_ productId: String) -> TransactionInfo? {
    transactions.last {
      $0.productId == productId && $0.revocationDate == nil
        && !refundRequestIds.contains($0.transactionId)
    }
  }
}
