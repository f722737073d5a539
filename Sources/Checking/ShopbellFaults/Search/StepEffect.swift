import ShopbellSimulator

/// What a step means for the app that it is played against.
struct StepEffect {
  private let kind: ActionKind

  init(of step: StoreAction) { kind = step.kind }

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
}
