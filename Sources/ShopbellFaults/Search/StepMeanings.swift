import ShopbellSimulator
import ShopbellStore

// What each step means for the app that it is played against.

extension StoreAction {
  /// Whether the customer is away from the app meanwhile, and access can change with no transaction.
  var happensOutOfSight: Bool {
    switch kind {
    case .clock(let action): action.isAdvance
    case .subscription(_, _, .cancel), .subscription(_, _, .expire): true
    case .subscription(_, _, .declinePrice), .subscription(_, _, .extend): true
    default: false
    }
  }

  /// Whether it can change what the customer is owed.
  var isNews: Bool {
    switch kind {
    case .store(.injectError), .store(.grace), .expect, .expectRefusal: false
    default: true
    }
  }

  /// Whether the app is running afterwards, even if it was not before.
  var opensApp: Bool {
    if case .clock(.start) = kind { true } else { promotedId != nil }
  }

  var promotedId: String? {
    if case .customer(AppAction.customer, .promote(let id, _)) = kind { id } else { nil }
  }

  /// StoreKit 1 has no word for an undone refund, nor for what another device does.
  func needsRestore(usingStoreKit1: Bool) -> Bool {
    switch kind {
    case .customer(_, .finish), .transaction(_, _, _, .reverseRefund): usingStoreKit1
    case .customer(_, .buy(let purchase)): usingStoreKit1 && purchase.device != nil
    default: false
    }
  }

  /// At a payment sheet the store goes on, but no days pass, and the user can only pay or quit.
  func canHappen(atSheetOf productId: String) -> Bool {
    switch kind {
    case .app(.buy(let id, _)): id == productId
    case .app(.quit), .app(.launch), .app(.duplicate), .app(.crash), .app(.echoResult): true
    case .app: false
    default: !happensOutOfSight && promotedId == nil
    }
  }

  /// The same step for an app: the customer's plain purchases become taps on its buy button.
  var inApp: StoreAction {
    guard case .customer(AppAction.customer, .buy(let purchase)) = kind, purchase.device == nil,
      purchase.payment.offerId == nil
    else { return self }
    return StoreAction(.app(.buy(purchase.productId, sale: purchase.payment)))
  }
}

extension AppAction {
  /// What is wrong, if this is an expectation that does not hold.
  func complaint(about granted: Granted?) -> String? {
    guard let granted else { return "the app is in no state to say what it has granted" }
    switch self {
    case .expectAccess(let name, let isExpected) where granted.access.contains(name) != isExpected:
      return "expected \(name) to be \(isExpected ? "unlocked" : "locked")"
    case .expectUnits(let id, let count) where granted.units[id, default: 0] != count:
      return "expected \(count) of \(id), but the app has granted \(granted.units[id, default: 0])"
    default: return nil
    }
  }
}

extension DeviceFaults.State {
  /// Takes in a step that neither the app nor the store notices yet, and answers false to others.
  mutating func prepare(_ step: AppAction) -> Bool {
    switch step {
    case .crash(let point, let count): crash = (point, count)
    case .failStorage, .fixStorage: isStorageFailing = step == .failStorage
    case .holdDeliveries: holdsDeliveries = true
    case .echoResult: echoesResult = true
    case .order(let seed): order = seed
    case .network(let condition):
      network = condition
      // The judge must look at once, to know that there was an outage.
      return false
    default: return false
    }
    return true
  }
}

extension FaultyBackend.Attempt {
  /// What a store with no app must sell to end up the same, or nil if the attempt did nothing.
  func sale(after before: CustomerAccount) -> Payment? {
    guard let outcome else { return nil }
    if case .purchased(let signed) = outcome {
      let info = signed.unverifiedPayload
      let isOld = before.transactions.contains { $0.transactionId == info.transactionId }
      let mayChangePlan = info.type == .autoRenewable && before.access.contains(info.productId)
      if isOld && !mayChangePlan { return nil }
    }
    return payment
  }
}

extension DeviceRecords.LocalTransaction {
  /// StoreKit 1 wants even these finished, and delivers them at each launch until they are.
  var violation: Violation {
    let kind = if case .failed = outcome { "failed" } else { "was restored" }
    return Violation(
      .nothingUnfinished, "a transaction of \(payment.productId) is unfinished",
      situation: "it \(kind)")
  }
}
