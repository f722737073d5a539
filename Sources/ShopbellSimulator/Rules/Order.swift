import Foundation
import ShopbellStore

/// A payment, with what the store knows about where it came from.
struct Order: Codable {
  var payment: Payment
  /// The device that gets it if it is a consumable.
  var device: Int = 0
  /// Whether an app is waiting for the result, so that the device needs no update as well.
  var isAwaited: Bool = false
  var code: String?
  var leavesUnfinished: Bool = false
}

/// How an order ended, short of being impossible.
enum Sale {
  /// A new transaction, or the existing one if there was nothing to charge for.
  case purchased(TransactionKey)
  case deferred
  case failed(PaymentError)
}
