import Foundation
import ShopbellStore

/// A ``StoreAction`` as data: what it is about, and what happens to that.
package indirect enum ActionKind: Sendable {
  case clock(ClockAction)
  case store(WholeStoreAction)
  /// With nil, it is about every customer.
  case condition(customer: String?, ConditionAction)
  case customer(String, CustomerAction)
  /// Any plan of the subscription's group names it.
  case subscription(customer: String, product: String, SubscriptionAction)
  case transaction(customer: String, product: String, TransactionChoice, TransactionAction)
  case product(String, ProductAction)
  case server(ServerAction)
  case app(AppAction)
  case backend(BackendAction)
  case expect(customer: String, Expectation)
  case expectRefusal(StoreAction)

  /// Whether the action only checks something.
  package var isExpectation: Bool {
    switch self {
    case .expect, .expectRefusal: true
    default: false
    }
  }

  /// Whether the action makes the store as new.
  package var isWipe: Bool {
    if case .store(.wipe) = self { true } else { false }
  }
}

// What can happen to each subject. The static functions of `StoreAction` say what each case does.

package enum ClockAction: Sendable {
  case start(Date)
  case timeZone(String)
  case advance(TimeSpan)
  case advanceTo(Date)
  case run(monthLength: Duration?)
  case stop
}

package enum WholeStoreAction: Sendable {
  case grace(days: Int?, paidOnly: Bool)
  case dialogs(isOn: Bool)
  case injectError(SimulatedCall, PaymentError.Code?)
  case verifyReceipt(ReceiptFault?)
  case wipe(seed: Int?)
  case clear, reset, testNotification
}

package enum ConditionAction: Sendable {
  case askToBuy(isOn: Bool)
  case payments(isOn: Bool)
  case storefront(String, duringPurchase: Bool)
  case locale(String)
  case interrupt, resolve, failBilling, fixBilling, failNextExtension
}

package enum CustomerAction: Sendable {
  package struct Purchase: Sendable {
    package var payment: Payment
    package var device: String?
    var date: Date?
    var renews: Bool = true
    package var finishes: Bool = true

    package var productId: String { payment.productId }
  }

  case buy(Purchase)
  case redeem(code: String, product: String?)
  case promote(product: String, device: String?)
  case approve(product: String)
  case decline(product: String)
  case share(member: String)
  case unshare(member: String)
  case quit(device: String?)
  case launch(device: String?)
  case reinstall(device: String?)
  case finish(product: String?)
  case restore, cancelNextPurchase, rescindConsent
}

package enum SubscriptionAction: Sendable {
  case expire(ExpirationIntent?)
  case extend(days: Int)
  case cancel, resume, renew, reissue, askConsent, acceptPrice, declinePrice
}

package enum TransactionAction: Sendable {
  case requestRefund(ConsumptionRequestReason)
  case refund(percent: Int, RevocationReason)
  case setToken(UUID)
  case declineRefund, reverseRefund, redeliver, delete
}

package enum ProductAction: Sendable {
  case price(Money, storefront: String?)
  case raisePrice(Money, storefront: String?, needsConsent: Bool?)
  case extendAll(days: Int, storefronts: [String], requestId: String?)
  case withdraw, relist
}

package enum Expectation: Sendable {
  package enum Total: String, Sendable {
    case charged, refunded
  }

  case access(product: String, isExpected: Bool)
  case status(product: String, SubscriptionState?)
  case total(Total, Money, currency: String?)
  case unfinished(Int)
}

/// These take effect in a store behind a server. Any other store only notes them, so that one
/// scenario plays in both.
package enum ServerAction: Sendable {
  /// A way for the Server API to fail. The raw value is its word in a scenario.
  package enum APIFault: String, Codable, Sendable {
    case rateLimit = "rate-limit"
    case error
    case retryableError = "retryable-error"
    case accountNotFound = "account-not-found"
    case appNotFound = "app-not-found"
    case originalNotFound = "original-not-found"
  }

  /// Something odd about a delivery that is neither late nor lost.
  package enum Quirk: String, Codable, Sendable {
    case atOnce = "at-once"
    case loseReply = "lose-reply"
    case unknownFields = "unknown-fields"
  }

  case quirk(Quirk, count: Int)
  case duplicate(count: Int)
  case drop(count: Int)
  case reorder(count: Int)
  case delay(TimeSpan, count: Int)
  case resend(customer: String?, id: UUID?)
  case normalWebhooks
  /// With nil calls, all of them meet the fault.
  case api(APIFault?, calls: Int?)
  case certificate(isRevoked: Bool)
}
