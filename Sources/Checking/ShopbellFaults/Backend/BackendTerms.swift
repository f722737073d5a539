import ShopbellSimulator
import ShopbellStore

/// What a backend sells, handles and offers to the check, and so which steps are fair to play.
package struct BackendTerms: Sendable {
  package let catalog: Catalog
  package let products: [CatalogProduct]
  package var takesSubmissions: Bool = false
  package var takesNewUsers: Bool = false
  /// What the backend has declared that it does not handle.
  package var skippedTopics: Set<Topic> = []
  package var skippedTypes: Set<NotificationType> = []

  package init(catalog: Catalog, productIds: [String]?) throws(FaultSearchError) {
    (self.catalog, products) = (catalog, try catalog.searchableProducts(productIds))
  }

  package var cases: [FixedCase] {
    let paths = LifeCycleCases(catalog: catalog, products: products, passDays: [:])
    return (paths.all + BackendCases(paths).all).filter { $0.steps.allSatisfy(isFair) }
  }

  /// The first product of each type.
  package var samples: [CatalogProduct] {
    LifeCycleCases(catalog: catalog, products: products, passDays: [:]).samples
  }

  /// Why a topic cannot be played against this backend, or nil if it can.
  package func obstacle(to topic: Topic) -> String? {
    guard !skippedTopics.contains(topic) else { return "--skip names it" }
    let plans = products.filter { $0.type == .autoRenewable }
    func unless(_ isPossible: Bool, _ reason: String) -> String? { isPossible ? nil : reason }
    return switch topic {
    case .renewal, .expiry, .grace, .billingRetry, .priceRise, .extensionOfPeriod, .timeZone:
      unless(!plans.isEmpty, "no subscription is sold")
    case .planChange:
      unless(Set(plans.map(\.groupId)).count < plans.count, "no group has two of the plans sold")
    case .offer: unless(products.contains { !$0.offers.isEmpty }, "no product has an offer")
    case .quantity: unless(products.contains { $0.type == .consumable }, "no consumable is sold")
    case .familySharing:
      unless(products.contains(where: \.isFamilyShareable), "no product is shareable")
        ?? obstacle(to: .submission)
    case .offerCode:
      obstacle(to: .offer)
        ?? unless(
          products.flatMap(\.offers).contains { $0.terms.type == .code }, "there is no code")
        ?? obstacle(to: .submission)
    case .replayedPurchase: obstacle(to: .submission)
    case .submission: unless(takesSubmissions, "it needs --submit")
    case .newUser: unless(takesNewUsers, "it needs --new-user")
    default: nil
    }
  }

  /// Why no notification of a type can be sent, if that is known beforehand.
  package func obstacle(to type: NotificationType) -> String? {
    guard !skippedTypes.contains(type) else { return "--skip names it" }
    return switch type {
    case .revoke: obstacle(to: .familySharing)
    case .offerRedeemed: obstacle(to: .offer)
    case .didChangeRenewalPref: obstacle(to: .planChange)
    case .subscribed, .didRenew, .didChangeRenewalStatus: obstacle(to: .renewal)
    case .expired: obstacle(to: .expiry)
    case .didFailToRenew: obstacle(to: .billingRetry)
    case .gracePeriodExpired: obstacle(to: .grace)
    case .priceIncrease: obstacle(to: .priceRise)
    case .renewalExtended, .renewalExtension: obstacle(to: .extensionOfPeriod)
    default: nil
    }
  }

  /// Why a step cannot be played against this backend, or nil if it can.
  package func obstacle(to step: StoreAction) -> String? {
    if case .transaction(_, _, _, .setToken) = step.kind {
      return "the check gives each customer one token of its own"
    }
    return Topic.exercisedInBackend(by: step).lazy.compactMap(obstacle).first
  }

  func isFair(_ step: StoreAction) -> Bool {
    switch step.kind {
    // Neither tells a backend how the period that it knows has changed.
    case .subscription(_, _, .reissue), .subscription(_, _, .expire): false
    default: obstacle(to: step) == nil
    }
  }
}
