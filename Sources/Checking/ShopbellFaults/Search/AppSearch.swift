import Foundation
import ShopbellSimulator
import ShopbellStore

/// An app, and the sequences that are fair to play against it.
package struct AppSearch: SearchTarget {
  package static let stepLimit: Int = 1000

  package let catalog: Catalog
  package let terms: AppTerms
  package let abilities: AppAbilities
  /// The products that the app sells.
  package let products: [CatalogProduct]
  package var stepCount: Int = 20
  /// Whether random sequences draw on the whole store, or only on its everyday steps.
  package var isWide: Bool = true
  /// Hears of each step as it begins.
  package var willPlay: (@Sendable (String) -> Void)?
  package var makeStore: @Sendable () throws -> StoreSimulator
  package var install: @Sendable () throws -> any AppInstallation

  package init(
    catalog: Catalog, terms: AppTerms, abilities: AppAbilities,
    install: @escaping @Sendable () throws -> any AppInstallation
  ) throws(FaultSearchError) {
    try terms.validate(against: catalog)
    products = try catalog.searchableProducts(terms.productIds)
    (self.catalog, self.terms, self.abilities, self.install) = (catalog, terms, abilities, install)
    makeStore = { try StoreSimulator(catalog: catalog) }
  }

  /// A case for each path of a purchase's life, and for each way that apps are known to go wrong.
  package var cases: [FixedCase] {
    let lifeCycle = LifeCycleCases(catalog: catalog, products: products, passDays: terms.passDays)
    let paths = lifeCycle.all.map { $0.mapping(Self.inApp) }
    let troubles = TroubleCases(lifeCycle, terms: terms).all.map { $0.mapping(Self.inApp) }
    return (paths + paths.compactMap(\.whileAppIsClosed) + troubles)
      .filter { $0.steps.allSatisfy(isFair) }
  }

  package func play(_ steps: [StoreAction]) async throws -> SequenceOutcome {
    var rest = steps[...]
    return try await Playthrough(self, installation: install()).run { _ in rest.popFirst() }
  }

  package func play(seed: Int) async throws -> SequenceOutcome {
    try await play(seed: seed, in: Playthrough(self, installation: install()))
  }

  func play(seed: Int, in play: Playthrough) async throws -> SequenceOutcome {
    var generator = AppActionGenerator(seed: seed, search: self)
    var triesLeft = stepCount * 10
    return try await play.run { play in
      triesLeft -= 1
      return play.played.count < stepCount && triesLeft >= 0 ? generator.next(in: play) : nil
    }
  }

  /// The steps of a scenario, checked as a whole.
  package func steps(in scenario: String) throws -> [(line: Int, action: StoreAction)] {
    let steps = try Scenario.steps(withAppComments: scenario, catalog: catalog)
    guard (1...Self.stepLimit).contains(steps.count) else {
      throw FaultSearchError(.invalidScenario, "a scenario to replay needs from 1 to 1,000 steps")
    }
    for (line, action) in steps {
      guard case .app(.expectAccess(let name, _)) = action.kind, let reason = whyNeverGranted(name)
      else { continue }
      throw FaultSearchError(.invalidScenario, "line \(line): \(name.debugDescription) \(reason)")
    }
    return steps
  }

  /// Expecting the app to lack such a name would pass in silence.
  private func whyNeverGranted(_ name: String) -> String? {
    if terms.features[name] != nil { return nil }
    if catalog[name] == nil { return "is no product and no feature" }
    let features = terms.unlocked(by: [name]).subtracting([name])
    return features.min().map { "is granted as the feature \($0.debugDescription); expect that" }
  }

  /// Plays steps that somebody wrote, for whom an impossible one is a mistake.
  package func replay(_ steps: [(line: Int, action: StoreAction)]) async throws -> SequenceOutcome {
    var (rest, line, playedCount) = (steps[...], 0, 0)
    return try await Playthrough(self, installation: install()).run { play in
      if let refusal = play.refusal {
        throw FaultSearchError(.invalidScenario, "line \(line): \(refusal)")
      }
      if line > 0, play.played.count == playedCount, play.sheet != nil {
        throw FaultSearchError(.invalidScenario, "line \(line): the payment sheet is still up")
      }
      guard let next = rest.popFirst() else { return nil }
      (line, playedCount) = (next.line, play.played.count)
      return next.action
    }
  }

  /// The same step for an app: the customer's plain purchases become taps on its buy button.
  static func inApp(_ step: StoreAction) -> StoreAction {
    guard case .customer(AppAction.customer, .buy(let purchase)) = step.kind,
      purchase.device == nil, purchase.payment.offerId == nil
    else { return step }
    return .app(.buy(purchase.productId, sale: purchase.payment))
  }

  // MARK: What is fair

  /// Why a topic cannot be played against this app, or nil if it can.
  package func obstacle(to topic: Topic) -> String? {
    let plans = products.filter { $0.type == .autoRenewable }
    func unless(_ isPossible: Bool, _ reason: String) -> String? { isPossible ? nil : reason }
    return switch topic {
    case .renewal, .expiry, .grace, .billingRetry, .priceRise, .extensionOfPeriod, .timeZone:
      unless(!plans.isEmpty, "the app sells no subscription")
    case .planChange:
      unless(Set(plans.map(\.groupId)).count < plans.count, "no group has two of the app's plans")
    case .offer: unless(products.contains { !$0.offers.isEmpty }, "no product has an offer")
    case .introEligibility:
      unless(plans.contains { $0.introductoryOffer != nil }, "no plan has an introductory offer")
        ?? unless(abilities.showsIntroOffers, "the driver has no showsIntroOffer(for:)")
    case .quantity:
      unless(products.contains { $0.type == .consumable }, "the app sells no consumable")
        ?? unless(abilities.buysQuantities, "the driver has no buy(_:quantity:)")
    case .familySharing:
      unless(products.contains(where: \.isFamilyShareable), "no product is shareable")
        ?? unless(!abilities.hasUsers, "a shared purchase names none of the app's users")
    case .secondDevice:
      unless(products.contains { $0.type != .consumable }, "a consumable stays on its device")
        ?? unless(!abilities.hasUsers, "such a purchase names none of the app's users")
    case .endOfPass:
      unless(products.contains { $0.type == .nonRenewing }, "the app sells no pass")
        ?? unless(!terms.passDays.isEmpty, "the terms give no passDays")
    case .promotedPurchase: unless(!terms.promoted.isEmpty, "the terms name no promoted product")
    case .signIn: unless(abilities.hasUsers, "the driver has no signIn(_:)")
    case .unverified: unless(!abilities.usesStoreKit1, "StoreKit 1 has no verification result")
    case .lateDelivery:
      unless(!abilities.usesStoreKit1, "StoreKit 1 does not show which news is the later")
    case .network: unless(abilities.usesNetwork, "the app made no request")
    case .midPurchase, .taskOrder: unless(abilities.hasOwnProcess, "it needs check-app")
    default: nil
    }
  }

  func isFair(_ step: StoreAction) -> Bool {
    // Production never cuts a paid period short unannounced, so an app may trust its end.
    if case .subscription(_, _, .expire) = step.kind { return false }
    let topic = Topic.exercised(by: step)
    // A purchase from outside the app carries no user's token.
    if abilities.hasUsers, topic == .offer { return false }
    return topic.flatMap(obstacle) == nil
  }
}
