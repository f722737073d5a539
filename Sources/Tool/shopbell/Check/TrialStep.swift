import Foundation
import ShopbellSimulator
import ShopbellStore

/// What a step means for a ``Trial``.
struct TrialStep {
  private let kind: ActionKind

  init(_ step: StoreAction) { kind = step.kind }

  /// The customers who must be the backend's users before the step.
  var users: [String] {
    switch kind {
    case .customer(let name, .share(let member)): [name, member]
    case .customer(let name, _), .backend(.notify(_, let name)): [name]
    case .backend(.submit(let name, _, let user, _)): [name, user ?? name]
    case .backend(.forge(_, .theft, let name, _)): [name, BackendAction.thief]
    case .backend(.forge(_, _, let name, _)): [name]
    default: []
    }
  }

  var isSubmission: Bool {
    switch kind {
    case .backend(.submit), .backend(.newUser): true
    default: false
    }
  }

  var flaw: BackendAction.Flaw? {
    if case .backend(.forge(let flaw, _, _, _)) = kind { flaw } else { nil }
  }

  var notifiedType: NotificationType? {
    if case .backend(.notify(let name, _)) = kind { NotificationType(rawValue: name) } else { nil }
  }

  /// The same step, with any purchase made by an app that gives it the customer's token.
  func withToken(finishes: Bool, _ token: (String) -> UUID) -> StoreAction {
    guard case .customer(let name, .buy(var purchase)) = kind else { return StoreAction(kind) }
    (purchase.payment.appAccountToken, purchase.finishes) = (token(name), finishes)
    return StoreAction(.customer(name, .buy(purchase)))
  }
}

extension BackendAction.Flaw {
  var situation: String {
    switch self {
    case .otherRoot: "it was signed under another root"
    case .splicedChain: "its chain does not lead to the root that it shows"
    case .changedPayload: "its payload does not match its signature"
    case .noSignature: "it has no signature"
    case .badInner: "its transaction was signed under another root"
    case .otherApp: "it names another app"
    case .otherEnvironment: "it names the other environment"
    case .xcode: "it names the Xcode environment, and a stranger signed it"
    }
  }
}
