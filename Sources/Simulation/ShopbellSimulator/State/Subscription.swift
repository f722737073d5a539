import Foundation
import ShopbellStore

typealias SubscriptionKey = RowKey<Subscription>

/// One customer's subscription in one group, through its whole life, as a state machine.
///
/// ```text
///  buy ─▶ active ── card fails ─▶ grace ─▶ retry ── 60 days ─▶ expired ── buy ─▶ active
///         │ │ ▲ └─ renews          │        │                    ▲
///         │ │ └──── card mended ───┴────────┘                    │
///         │ └──── cancelled, withdrawn or no price consent ──────┘
///         └────── refunded ─▶ revoked ── refund reversed, or buy ─▶ active
/// ```
///
/// Each event is a method that is told the ``Circumstances`` and answers with a ``Change``. It
/// reads no clock and no table, and calls nobody. `SubscriptionBilling` carries the change out.
struct Subscription: KeyedRow {
  /// All that a subscription needs to know of the rest of the store.
  struct Circumstances {
    enum Card {
      case works
      case fails(graceDays: Int?)
    }

    let now: Date
    let calendar: StoreCalendar
    let card: Card
    /// The length of the plan that renews next, or nil if that plan is not for sale.
    let nextPlanPeriod: BillingPeriod?
    /// The key that the transaction of a new period would get.
    let nextTransaction: TransactionKey
  }

  /// What an event did.
  struct Change {
    /// With nil, the store sends no notification.
    let notice: Notice?
    var summary: String
    /// The new end of the period that was running.
    var movedEnd: Date?
    /// Whether an upgrade has replaced the period that was running.
    var replacesPeriod: Bool = false
    /// A new period to charge for.
    var period: (start: Date, price: Money, offer: StoreOffer?)?

    init(_ notice: Notice?, _ summary: String) { (self.notice, self.summary) = (notice, summary) }
  }

  static var kind: RecordKind { .subscription }
  private static let retryDays: Int = 60

  let owner: CustomerKey
  let groupId: String
  /// For a family member's copy, the buyer's subscription.
  let sharedFrom: SubscriptionKey?
  let first: TransactionKey
  private(set) var latest: TransactionKey
  private(set) var billing: BillingTerms
  /// When the customer subscribed, not counting lapses of up to 60 days.
  private(set) var runStart: Date
  private(set) var hasUsedIntroOffer: Bool = false
  private(set) var isDeleted: Bool?
  var appAccountToken: UUID?

  init(
    owner: CustomerKey, groupId: String, sharedFrom: SubscriptionKey? = nil, first: TransactionKey,
    billing: BillingTerms, at now: Date
  ) {
    (self.owner, self.groupId, self.sharedFrom) = (owner, groupId, sharedFrom)
    (self.first, latest, self.billing, runStart) = (first, first, billing, now)
  }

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

  /// When to call ``reachDueDate(_:)``.
  var dueDate: Date? {
    guard sharedFrom == nil else { return nil }
    return switch billing.phase {
    case .active: billing.periodEnd
    case .grace(let end): end
    case .retry: billing.retryEnd ?? billing.periodEnd + Double(Self.retryDays) * .day
    case .expired, .revoked: nil
    }
  }

  // MARK: Buying

  /// Charges for the first period.
  mutating func begin(_ choice: PlanChoice, _ around: Circumstances) -> Change {
    appAccountToken = choice.appAccountToken
    let change = Change(Notice(.subscribed, .initialBuy), "subscribes to \(choice.plan.id)")
    return charge(for: choice.plan.period, from: around.now, around, change)
  }

  /// Whether buying a plan, with no offer, would change nothing.
  func isSettled(on productId: String) -> Bool {
    billing.phase == .active && billing.autoRenews && billing.productId == productId
      && billing.nextProductId == productId
  }

  /// Comes back after a lapse, or changes plan. It must not be called in grace or retry.
  mutating func buy(_ choice: PlanChoice, from current: CatalogProduct?, _ around: Circumstances)
    -> Change
  {
    if hasEnded { return resubscribe(choice, around) }
    appAccountToken = choice.appAccountToken ?? appAccountToken
    guard choice.isImmediate(from: current) else { return chooseNextPlan(choice) }

    let verb = choice.plan.level == current?.level ? "crossgrades" : "upgrades"
    var change = Change(
      Notice(choice.offers.isEmpty ? .didChangeRenewalPref : .offerRedeemed, .upgrade),
      "\(verb) from \(billing.productId) to \(choice.plan.id)")
    change.replacesPeriod = true
    billing = BillingTerms(choice, at: around.now, calendar: around.calendar)
    return charge(for: choice.plan.period, from: around.now, around, change)
  }

  private mutating func resubscribe(_ choice: PlanChoice, _ around: Circumstances) -> Change {
    let old = exchange(&billing, with: .init(choice, at: around.now, calendar: around.calendar))
    if around.now > around.calendar.date(.days(60), after: old.periodEnd) {
      runStart = around.now
    } else if old.productId == choice.plan.id && old.priceRise == nil {
      // A price kept from before a rise survives a short lapse.
      billing.price = min(billing.price, old.price)
    }
    appAccountToken = choice.appAccountToken
    let change = Change(Notice(.subscribed, .resubscribe), "subscribes again to \(choice.plan.id)")
    return charge(for: choice.plan.period, from: around.now, around, change)
  }

  /// A downgrade, its withdrawal, or an offer on the current plan. All wait for the next renewal.
  private mutating func chooseNextPlan(_ choice: PlanChoice) -> Change {
    let (id, currentId) = (choice.plan.id, billing.productId)
    if id == billing.nextProductId && choice.offers.isEmpty {
      return billing.autoRenews ? Change(nil, "has already chosen \(id)") : turnOnAutoRenew()
    }
    // Offers do not queue: a new one takes the place of any that the plan has.
    billing.offers.removeAll {
      $0.productId == id ? !choice.offers.isEmpty : $0.productId != currentId
    }
    billing.offers += choice.offerRuns
    billing.nextPlanPrice = id == currentId ? nil : choice.price
    (billing.nextProductId, billing.autoRenews) = (id, true)
    let type: NotificationType = choice.offers.isEmpty ? .didChangeRenewalPref : .offerRedeemed
    let offer = choice.offers.first.phrase
    return id == currentId
      ? Change(Notice(type), "stays with \(id)\(offer)")
      : Change(Notice(type, .downgrade), "will change to \(id) at renewal\(offer)")
  }

  // MARK: Time passing

  mutating func reachDueDate(_ around: Circumstances) -> Change {
    switch billing.phase {
    case .active:
      if let reason = reasonNotToRenew(around) { return expire(because: reason) }
      if case .fails(let days) = around.card { return beginRetry(graceDays: days, around) }
      return renew(from: billing.periodEnd, around)
    case .grace:
      billing.phase = .retry
      return Change(
        Notice(.gracePeriodExpired), "grace for \(billing.productId) ends; retry goes on")
    case .retry, .expired, .revoked: return expire(because: .billingError)
    }
  }

  /// Tries the card again at once, as the store does when payment details change.
  mutating func retryCard(_ around: Circumstances) -> Change {
    if let reason = reasonNotToRenew(around) { return expire(because: reason) }
    // In grace the customer never lost access, so the billing date stays.
    if state == .gracePeriod { return renew(from: billing.periodEnd, around) }
    billing.billingDay = around.calendar.day(of: around.now)
    return renew(from: around.now, around)
  }

  private func reasonNotToRenew(_ around: Circumstances) -> ExpirationIntent? {
    if !billing.autoRenews { return .cancelled }
    if around.nextPlanPeriod == nil { return .productUnavailable }
    guard billing.priceRise?.status == .pending else { return nil }
    let isNewPriceDue = billing.nextProductId == billing.productId && billing.nextOffer == nil
    return isNewPriceDue ? .noPriceConsent : nil
  }

  private mutating func renew(from start: Date, _ around: Circumstances) -> Change {
    let (old, new) = (billing.productId, billing.nextProductId)
    let plan = new == old ? old : "\(old) as \(new)"
    let change =
      isRetrying
      ? Change(Notice(.didRenew, .billingRecovery), "recovers " + plan)
      : Change(Notice(.didRenew), "renews " + plan)
    return charge(for: around.nextPlanPeriod, from: start, around, change)
  }

  private mutating func charge(
    for planPeriod: BillingPeriod?, from start: Date, _ around: Circumstances,
    _ change: consuming Change
  ) -> Change {
    let offer = billing.takeNextPeriod()
    let offerLength = offer?.mode == .payAsYouGo ? offer?.period : offer?.wholeLength
    let length = offerLength ?? planPeriod ?? .months(1)
    billing.endPeriod(length, after: start, in: around.calendar)
    if offer?.type == .introductory { hasUsedIntroOffer = true }
    (latest, billing.graceEnd) = (around.nextTransaction, nil)
    change.period = (start, offer?.price ?? billing.price, offer)
    change.summary += offer.phrase
    return change
  }

  private mutating func beginRetry(graceDays: Int?, _ around: Circumstances) -> Change {
    let failure = "fails to renew \(billing.productId)"
    billing.retryEnd = around.calendar.date(.days(Self.retryDays), after: billing.periodEnd)
    guard let days = graceDays else {
      billing.phase = .retry
      return Change(Notice(.didFailToRenew), "\(failure); retry begins")
    }
    let end = around.calendar.date(.days(days), after: billing.periodEnd)
    (billing.phase, billing.graceEnd) = (.grace(until: end), end)
    return Change(Notice(.didFailToRenew, .gracePeriod), "\(failure); \(days) days of grace begin")
  }

  private mutating func expire(because reason: ExpirationIntent?) -> Change {
    (billing.phase, billing.autoRenews) = (.expired(reason: reason), false)
    let (subtype, cause): (NotificationSubtype?, String) =
      switch reason {
      case .cancelled: (.voluntary, "it was cancelled")
      case .billingError: (.billingRetry, "billing retry ran out")
      case .noPriceConsent: (.priceIncrease, "the new price had no consent")
      case .productUnavailable: (.productNotForSale, "\(billing.nextProductId) is not for sale")
      case nil: (nil, "the store gives no reason")
      default: (nil, "the store ended it")
      }
    return Change(Notice(.expired, subtype), "\(billing.productId) expires: \(cause)")
  }

  // MARK: Cancelling

  /// Access runs to the end of the paid period. In grace or retry that has already come, so
  /// ``end(because:_:)`` should follow.
  mutating func cancel() throws -> Change {
    guard billing.autoRenews else { throw ActionError(.notApplicable, "auto-renew is already off") }
    billing.autoRenews = false
    if state == .gracePeriod { billing.wasCancelledInGrace = true }
    // Apple gives no subtype to a cancellation that follows a price notice.
    return Change(
      Notice(.didChangeRenewalStatus, billing.priceRise == nil ? .autoRenewDisabled : nil),
      "turns off auto-renew of \(billing.productId)")
  }

  mutating func resume() throws -> Change {
    guard !billing.autoRenews else { throw ActionError(.notApplicable, "auto-renew is already on") }
    return turnOnAutoRenew()
  }

  private mutating func turnOnAutoRenew() -> Change {
    billing.autoRenews = true
    return Change(
      Notice(.didChangeRenewalStatus, .autoRenewEnabled),
      "turns on auto-renew of \(billing.productId)")
  }

  // MARK: Moving the end of the period

  mutating func end(because reason: ExpirationIntent?, _ around: Circumstances) -> Change {
    let end = state == .active ? moveEnd(to: around.now, around.calendar) : nil
    var change = expire(because: reason)
    change.movedEnd = end
    return change
  }

  mutating func renewNow(_ around: Circumstances) throws -> Change {
    guard around.nextPlanPeriod != nil else {
      throw ActionError(.notApplicable, "\(billing.nextProductId) is not for sale")
    }
    billing.autoRenews = true
    if billing.priceRise?.status == .pending { billing.priceRise = nil }
    let end = moveEnd(to: around.now, around.calendar)
    var change = renew(from: end, around)
    change.movedEnd = end
    return change
  }

  /// Ends the period now, for a renewal that goes as it would have gone later.
  mutating func fallDueNow(_ around: Circumstances) -> Change {
    billing.autoRenews = true
    let end = moveEnd(to: around.now, around.calendar)
    var change = reachDueDate(around)
    change.movedEnd = end
    return change
  }

  mutating func extend(days: Int, _ around: Circumstances) -> Change {
    let end = around.calendar.date(.days(days), after: billing.periodEnd)
    var change = Change(
      Notice(.renewalExtended),
      "gets \(days) more day\(days == 1 ? "" : "s") of \(billing.productId)")
    change.movedEnd = moveEnd(to: end, around.calendar)
    return change
  }

  /// The same instant can fall on another day of the month in another time zone.
  mutating func adopt(_ calendar: StoreCalendar, after old: StoreCalendar) {
    let (day, oldDay) = (calendar.day(of: billing.periodEnd), old.day(of: billing.periodEnd))
    // The day before the first of each month is the last, however short this month is.
    if day != oldDay { billing.billingDay = oldDay == 1 && day > 27 ? 31 : day }
  }

  private mutating func moveEnd(to date: Date, _ calendar: StoreCalendar) -> Date {
    (billing.periodEnd, billing.billingDay) = (date, calendar.day(of: date))
    billing.skippedTime = nil
    return date
  }

  // MARK: Prices

  /// Subscribers follow a cut in the list price of their plan, or of the one that they change to.
  mutating func followCut(of productId: String, to price: Money) -> Change? {
    if billing.productId == productId && price <= billing.price {
      (billing.price, billing.priceRise) = (price, nil)
    } else if billing.nextProductId == productId, let chosen = billing.nextPlanPrice, price < chosen
    {
      billing.nextPlanPrice = price
    } else {
      return nil
    }
    return Change(nil, "will pay \(price) for \(productId)")
  }

  /// With `needsConsent` nil, Apple's thresholds decide.
  mutating func raisePrice(
    to price: Money, period: BillingPeriod?, needsConsent: Bool?, at now: Date
  )
    -> Change
  {
    let asks = needsConsent ?? billing.needsConsent(toRiseTo: price, period: period, at: now)
    billing.lastPriceRise = now
    return giveNotice(of: price, needsConsent: asks)
  }

  /// Asks for consent, with no change of price.
  mutating func askConsent() -> Change {
    giveNotice(of: billing.priceRise?.price ?? billing.price, needsConsent: true)
  }

  mutating func acceptPriceRise() -> Change {
    billing.priceRise?.status = .accepted
    let price = billing.priceRise?.price ?? billing.price
    return Change(Notice(.priceIncrease, .accepted), "agrees to pay \(price)")
  }

  private mutating func giveNotice(of price: Money, needsConsent: Bool) -> Change {
    billing.priceRise = .init(
      price: price, status: needsConsent ? .pending : .accepted, needsConsent: needsConsent)
    return Change(
      Notice(.priceIncrease, needsConsent ? .pending : .accepted),
      "is \(needsConsent ? "asked to agree" : "told") that \(billing.productId) will cost \(price)")
  }

  // MARK: Following a transaction, whose own change is the one that is announced

  /// The current period was refunded, or is no longer shared.
  mutating func revoke(at now: Date) {
    billing.phase = .revoked(wasRenewing: billing.autoRenews)
    (billing.autoRenews, billing.periodEnd) = (false, min(billing.periodEnd, now))
  }

  /// The refund was undone. A period that has run out meanwhile gives nothing back.
  mutating func reinstate(until end: Date, at now: Date) {
    guard case .revoked(let wasRenewing) = billing.phase else { return }
    billing.phase = end > now ? .active : .expired(reason: .cancelled)
    (billing.autoRenews, billing.periodEnd) = (wasRenewing && end > now, end)
  }

  /// Makes a family member's copy like the buyer's subscription.
  mutating func follow(_ source: Subscription, latest: TransactionKey) {
    (billing, self.latest) = (source.billing, latest)
  }

  mutating func delete() { (billing.phase, isDeleted) = (.expired(reason: .other), true) }
}
