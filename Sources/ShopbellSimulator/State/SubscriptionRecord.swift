import Foundation
import ShopbellStore

typealias SubscriptionKey = Int

/// One customer's subscription in one group, through every plan change and lapse.
struct SubscriptionRecord: Codable {
  enum Phase: Codable, Equatable {
    case active
    case grace(until: Date)
    case retry
    case expired(reason: ExpirationIntent)
    case revoked(wasRenewing: Bool)
  }

  /// An offer that still has periods to run.
  struct OfferRun: Codable {
    let productId: String
    let offer: StoreOffer
    var periodsLeft: Int
  }

  struct PriceRise: Codable {
    let price: Money
    var status: PriceConsentStatus
  }

  /// How far the billing has come. A family member's copy of it follows the buyer's.
  struct Billing: Codable {
    var phase: Phase = .active
    var productId: String
    var nextProductId: String
    var autoRenews: Bool = true
    /// The end of the latest paid period, or the moment that it was revoked.
    var periodEnd: Date
    /// The day of the month that renewals keep, although a short month may lack it.
    var billingDay: Int
    /// The subscriber's own standard price, which may differ from today's list price.
    var price: Money
    /// What another next plan cost when it was chosen.
    var nextPlanPrice: Money?
    var priceRise: PriceRise?
    var lastPriceRise: Date?
    var offers: [OfferRun] = []

    var nextOffer: StoreOffer? { offers.first { $0.productId == nextProductId }?.offer }

    /// What the next period costs without an offer.
    var nextStandardPrice: Money { nextPlanPrice ?? priceRise?.price ?? price }
  }

  static let retryLength: TimeInterval = 60 * .day

  let owner: CustomerKey
  let groupId: String
  /// For a family member's copy, the buyer's subscription.
  let sharedFrom: SubscriptionKey?
  let first: TransactionKey
  var latest: TransactionKey
  var billing: Billing
  var runStart: Date
  var appAccountToken: UUID?
  var hasUsedIntroOffer: Bool = false

  var state: SubscriptionState {
    switch billing.phase {
    case .active: .active
    case .grace: .gracePeriod
    case .retry: .billingRetry
    case .expired: .expired
    case .revoked: .revoked
    }
  }

  var givesAccess: Bool { state == .active || state == .gracePeriod }
  var isRetrying: Bool { state == .gracePeriod || state == .billingRetry }
  var hasEnded: Bool { state == .expired || state == .revoked }

  var dueDate: Date? {
    guard sharedFrom == nil else { return nil }
    return switch billing.phase {
    case .active: billing.periodEnd
    case .grace(let end): end
    case .retry: billing.periodEnd + Self.retryLength
    case .expired, .revoked: nil
    }
  }
}

extension TimeInterval {
  static let day: TimeInterval = 86_400
}
