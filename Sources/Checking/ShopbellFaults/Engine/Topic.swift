import ShopbellSimulator
import ShopbellStore

/// Something that a search can exercise. A report counts the sequences in which each took place.
package enum Topic: String, CaseIterable, Sendable {
  case purchase, renewal, expiry, grace
  case billingRetry = "billing retry"
  case refund
  case refundReversal = "refund reversal"
  case planChange = "plan change"
  case askToBuy = "Ask to Buy"
  case cancelledPurchase = "cancelled purchase"
  case interruptedPurchase = "interrupted purchase"
  case promotedPurchase = "promoted purchase"
  case familySharing = "Family Sharing"
  case secondDevice = "second device"
  case quantity, offer
  case introEligibility = "introductory offer eligibility"
  case priceRise = "price rise"
  case extensionOfPeriod = "extension"
  case withdrawnProduct = "withdrawn product"
  case storefrontChange = "storefront change"
  case endOfPass = "end of a pass"
  case timeZone = "Los Angeles calendar"
  case restore, reinstall
  case signIn = "second user"
  case unverified = "unverified transaction"
  case failingCall = "failing StoreKit call"
  case crash
  case failingStorage = "failing storage"
  case repeatedDelivery = "repeated delivery"
  case lateDelivery = "late delivery"
  case midPurchase = "event during a purchase"
  case taskOrder = "order of tasks"
  case network = "failing or slow network"
  case refundRequest = "refund request"
  case offerCode = "offer code"
  case simultaneousDelivery = "simultaneous delivery"
  case lostReply = "lost reply"
  case failingAPI = "failing API"
  case unknownField = "unknown field"
  case unknownType = "unknown type"
  case forgery
  case badInnerTransaction = "bad inner transaction"
  case otherApp = "other app"
  case otherEnvironment = "other environment"
  case newUser = "new user"
  case submission
  case replayedPurchase = "replayed purchase"

  /// What the search of an app covers.
  package static let ofApps: [Topic] = allCases.filter { !backendsOwn.contains($0) }
  /// What the search of a backend covers.
  package static let ofBackends: [Topic] =
    [
      .purchase, .renewal, .expiry, .grace, .billingRetry, .refund, .refundReversal, .planChange,
      .askToBuy, .familySharing, .quantity, .offer, .priceRise, .extensionOfPeriod,
      .withdrawnProduct, .storefrontChange, .timeZone, .repeatedDelivery, .lateDelivery,
    ] + backendsOwn

  private static let backendsOwn: [Topic] = [
    .refundRequest, .offerCode, .simultaneousDelivery, .lostReply, .failingAPI, .unknownField,
    .unknownType, .forgery, .badInnerTransaction, .otherApp, .otherEnvironment, .newUser,
    .submission, .replayedPurchase,
  ]

  /// What goes wrong around an app or a backend. Faults that need different troubles have
  /// different causes.
  static let troubles: Set<Topic> = [
    .restore, .reinstall, .signIn, .unverified, .failingCall, .crash, .failingStorage,
    .repeatedDelivery, .lateDelivery, .midPurchase, .network, .quantity, .withdrawnProduct,
    .simultaneousDelivery, .lostReply, .failingAPI, .unknownField, .replayedPurchase,
  ]

  /// Those that count only once they are seen to happen, since a step merely prepares them.
  package static let prepared: Set<Topic> = [
    .crash, .failingStorage, .network, .grace, .billingRetry, .familySharing, .failingAPI,
  ]

  /// What a customer's records show to have happened.
  package static func seen(in account: CustomerAccount) -> [Topic] {
    var topics: [Topic] = []
    if let last = account.transactions.last {
      topics.append(last.transactionReason == .renewal ? .renewal : .purchase)
      if last.offerType != nil { topics.append(.offer) }
      if last.inAppOwnershipType == .familyShared { topics.append(.familySharing) }
    }
    for subscription in account.subscriptions {
      if subscription.state == .expired { topics.append(.expiry) }
      if subscription.state == .gracePeriod { topics.append(.grace) }
      if subscription.state == .billingRetry { topics.append(.billingRetry) }
      let renewal = subscription.renewalInfo.unverifiedPayload
      if renewal.autoRenewProductId ?? renewal.productId != renewal.productId {
        topics.append(.planChange)
      }
    }
    if account.transactions.contains(where: \.isUpgraded) { topics.append(.planChange) }
    return topics
  }
}

extension Topic {
  /// All that a step exercises in a backend, which may be more than its main topic.
  package static func exercisedInBackend(by step: StoreAction) -> [Topic] {
    let more: [Topic] =
      switch step.kind {
      // Such a purchase carries no token, so only the app can tell whose it is.
      case .customer(_, .redeem): [.offerCode]
      case .backend(.submit), .backend(.forge(_, .submit, _, _)): [.submission]
      default: []
      }
    return [exercised(by: step)].compactMap { $0 } + more
  }

  /// What a step is there to exercise, unless it is an everyday one.
  static func exercised(by step: StoreAction) -> Topic? {
    switch step.kind {
    case .app(let step): step.topic
    case .backend(let step): step.topic
    case .server(let step): step.topic
    case .clock(.timeZone): .timeZone
    case .store(.grace): .grace
    case .store(.injectError(let call, .some)): call == .verification ? .unverified : .failingCall
    case .condition(_, .failBilling): .billingRetry
    case .condition(_, .resolve): .interruptedPurchase
    case .condition(_, .storefront): .storefrontChange
    case .customer(_, .approve), .customer(_, .decline): .askToBuy
    case .customer(_, .cancelNextPurchase): .cancelledPurchase
    case .customer(_, .promote): .promotedPurchase
    case .customer(_, .share), .customer(_, .unshare): .familySharing
    case .customer(_, .redeem): .offer
    case .customer(_, .buy(let purchase)): purchase.topic
    case .customer(_, .finish): .secondDevice
    case .subscription(_, _, .extend): .extensionOfPeriod
    case .subscription(_, _, .reissue), .transaction(_, _, _, .redeliver): .repeatedDelivery
    case .transaction(_, _, _, .refund): .refund
    case .transaction(_, _, _, .reverseRefund): .refundReversal
    case .transaction(_, _, _, .requestRefund): .refundRequest
    case .product(_, .extendAll): .extensionOfPeriod
    case .product(_, .raisePrice): .priceRise
    case .product(_, .withdraw): .withdrawnProduct
    default: nil
    }
  }
}

extension CustomerAction.Purchase {
  fileprivate var topic: Topic? {
    if device != nil { return .secondDevice }
    if payment.quantity > 1 { return .quantity }
    return payment.offerId == nil ? nil : .offer
  }
}

extension AppAction {
  fileprivate var topic: Topic? {
    switch self {
    case .buy(_, let sale): sale?.quantity ?? 1 > 1 ? .quantity : nil
    case .openSheet: .midPurchase
    case .signIn: .signIn
    case .crash: .crash
    case .network(let network): network == .normal ? nil : .network
    case .order: .taskOrder
    case .restore: .restore
    case .reinstall: .reinstall
    case .failStorage: .failingStorage
    case .duplicate, .echoResult: .repeatedDelivery
    case .holdDeliveries: .lateDelivery
    default: nil
    }
  }
}

extension ServerAction {
  fileprivate var topic: Topic? {
    switch self {
    case .duplicate, .resend: .repeatedDelivery
    case .delay, .reorder: .lateDelivery
    case .quirk(.atOnce, _): .simultaneousDelivery
    case .quirk(.loseReply, _): .lostReply
    case .quirk(.unknownFields, _): .unknownField
    case .api(.some, _): .failingAPI
    default: nil
    }
  }
}

extension BackendAction {
  fileprivate var topic: Topic {
    switch self {
    case .newUser: .newUser
    case .submit(_, _, .some, _), .submit(_, _, _, .otherId): .replayedPurchase
    case .submit(_, _, nil, .atOnce): .simultaneousDelivery
    case .submit: .submission
    case .forge(.badInner, _, _, _): .badInnerTransaction
    case .forge(.otherApp, _, _, _): .otherApp
    case .forge(.otherEnvironment, _, _, _): .otherEnvironment
    case .forge: .forgery
    case .notify: .unknownType
    }
  }
}

extension NotificationType {
  /// Every type that Apple documents. A report counts the sequences in which each was sent.
  package static let documented: [NotificationType] = [
    .oneTimeCharge, .subscribed, .didRenew, .didChangeRenewalPref, .didChangeRenewalStatus,
    .offerRedeemed, .didFailToRenew, .gracePeriodExpired, .expired, .priceIncrease,
    .consumptionRequest, .refund, .refundDeclined, .refundReversed, .revoke, .renewalExtended,
    .renewalExtension, .test, .rescindConsent, .externalPurchaseToken, .metadataUpdate, .migration,
    .priceChange,
  ]
}
