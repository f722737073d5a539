import Foundation
import ShopbellStore
import TextKit

/// What a subscription costs and how far it is paid. A family member's copy follows the buyer's.
struct BillingTerms: Codable {
  enum Phase: Codable, Equatable {
    case active
    case grace(until: Date)
    case retry
    /// With no reason, the store has given none.
    case expired(reason: ExpirationIntent?)
    case revoked(wasRenewing: Bool)
  }

  /// An offer that still has periods to run.
  struct OfferRun: Codable {
    let productId: String
    let offer: StoreOffer
    var periodsLeft: Int

    init(_ offer: StoreOffer, for productId: String) {
      (self.productId, self.offer) = (productId, offer)
      periodsLeft = offer.mode == .payAsYouGo ? offer.periodCount : 1
    }
  }

  struct PriceRise: Codable {
    let price: Money
    var status: PriceConsentStatus
    var needsConsent: Bool?
  }

  var phase: Phase = .active
  var productId: String
  var nextProductId: String
  var autoRenews: Bool = true
  /// The end of the latest paid period, or the moment that it was revoked.
  var periodEnd: Date
  /// The day of the month that renewals keep, although a short month may lack it.
  var billingDay: Int
  /// How much later in the day than usual the period ends, because the clocks skipped that time.
  var skippedTime: TimeInterval?
  /// When billing retry runs out. Format 1 did not store it.
  var retryEnd: Date?
  /// The end of the grace that the unpaid renewal got, which `verifyReceipt` tells even afterwards.
  var graceEnd: Date?
  var wasCancelledInGrace: Bool?
  /// The subscriber's own standard price, which may differ from today's list price.
  var price: Money
  /// What another next plan cost when it was chosen.
  var nextPlanPrice: Money?
  var priceRise: PriceRise?
  var lastPriceRise: Date?
  /// In the order that they run.
  var offers: [OfferRun]

  init(_ choice: PlanChoice, at now: Date, calendar: StoreCalendar) {
    (productId, nextProductId) = (choice.plan.id, choice.plan.id)
    (periodEnd, billingDay) = (now, calendar.day(of: now))
    (price, offers) = (choice.price, choice.offerRuns)
  }

  var nextOffer: StoreOffer? { offers.first { $0.productId == nextProductId }?.offer }

  /// What the next period costs without an offer.
  var nextStandardPrice: Money { nextPlanPrice ?? priceRise?.price ?? price }

  /// Moves on to the next plan and its price, and uses up one period of any offer on it.
  mutating func takeNextPeriod() -> StoreOffer? {
    // A price rise waits until the offer that is running has ended.
    if nextProductId != productId || nextOffer == nil {
      (price, priceRise) = (nextStandardPrice, nil)
    }
    (phase, productId, nextPlanPrice, retryEnd) = (.active, nextProductId, nil, nil)
    guard !offers.isEmpty else { return nil }
    offers.removeAll { [productId] in $0.productId != productId }
    guard let offer = offers.first?.offer else { return nil }
    offers[0].periodsLeft -= 1
    if offers[0].periodsLeft <= 0 { offers.removeFirst() }
    return offer
  }

  /// Renewals return to their day after a short month, and to their time after a skipped hour.
  mutating func endPeriod(_ length: BillingPeriod, after start: Date, in calendar: StoreCalendar) {
    let late = start == periodEnd ? skippedTime ?? 0 : 0
    periodEnd =
      calendar.date(length, after: start, billingDay: billingDay > 28 ? billingDay : nil) - late
    if !length.spansMonths { billingDay = calendar.day(of: periodEnd) }
    let shift = calendar.timeOfDayShift(from: start, to: periodEnd) + late
    skippedTime = shift == 0 ? nil : shift
  }

  /// Consent is needed above both 50% and 5 (50 for a year), or for a second rise in a year.
  func needsConsent(toRiseTo newPrice: Money, period: BillingPeriod?, at now: Date) -> Bool {
    let rise = newPrice - price
    let isSteep = rise + rise > price && rise > (period == .years(1) ? "50" : "5")
    return isSteep || lastPriceRise.map { now < BillingPeriod.years(1).end(from: $0) } == true
  }
}

/// A plan that a customer asks for.
struct PlanChoice {
  let plan: CatalogProduct
  let price: Money
  /// In the order that they run.
  let offers: [StoreOffer]
  let appAccountToken: UUID?

  var offerRuns: [BillingTerms.OfferRun] { offers.map { .init($0, for: plan.id) } }

  /// A better level takes effect at once, and so does the same level with the same period.
  func isImmediate(from current: CatalogProduct?) -> Bool {
    guard let current else { return true }
    let (new, old) = (plan.level ?? 1, current.level ?? 1)
    return plan.id != current.id && (new < old || (new == old && plan.period == current.period))
  }
}

extension StoreOffer {
  var wholeLength: BillingPeriod? { period?.times(periodCount) }
}

extension StoreOffer? {
  /// The words that a timeline entry adds for an offer.
  var phrase: String {
    guard let offer = self else { return "" }
    switch offer.type {
    case .introductory:
      return offer.mode == .freeTrial ? " on a free trial" : " at the introductory price"
    case .code: return " with code \((offer.id ?? "").quoted)"
    default: return " with offer \((offer.id ?? "").quoted)"
    }
  }
}
