import Foundation
import ShopbellEvents

extension EventTimeoutError: LocalizedError {
  /// The same sentence as `description`, so that `localizedDescription` names the cause too.
  public var errorDescription: String? { description }
}

extension EventRequestError: LocalizedError {
  /// The same sentence as `description`, so that `localizedDescription` names the cause too.
  public var errorDescription: String? { description }
}
