import Foundation
import ShopbellFaults
import ShopbellSimulator

/// One step of a backend check, with the customer left open.
enum CheckStep: Sendable {
  case store(StoreStep)
  /// A fault in delivery, or a wait for the end of one. It names no customer.
  case delivery(StoreAction)
  case resendLatest

  /// Faults that the App Store really has. Nothing is lost for good, since a backend that only
  /// listens could not survive that.
  private static let faults: [(weight: Int, value: CheckStep)] = [
    (3, .delivery(.duplicateWebhooks())), (3, .delivery(.reorderWebhooks())),
    (1, .delivery(.reorderWebhooks(count: 3))), (2, .delivery(.delayWebhooks(by: .hours(1)))),
    (2, .delivery(.delayWebhooks(by: .hours(157)))), (1, .resendLatest),
  ]

  static func next(for account: CustomerAccount, from generator: inout StoreStepGenerator)
    -> CheckStep
  {
    generator.random.isOne(in: 3)
      ? generator.random.pick(weighted: faults) : .store(generator.next(for: account))
  }

  func action(for customer: String, token: UUID) -> StoreAction {
    switch self {
    case .store(let step): step.action(for: customer, token: token)
    case .delivery(let action): action
    case .resendLatest: .resendWebhook(customer)
    }
  }
}
