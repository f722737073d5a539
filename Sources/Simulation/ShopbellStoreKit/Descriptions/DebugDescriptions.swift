import Foundation

extension Product: CustomDebugStringConvertible {
  /// The id and the price.
  public var debugDescription: String { "\(id) (\(displayPrice))" }
}

extension Product.PurchaseOption: CustomDebugStringConvertible {
  /// What it asks for.
  public var debugDescription: String { identity }
}

extension Product.SubscriptionPeriod: CustomDebugStringConvertible {
  /// The length, such as "3 Months".
  public var debugDescription: String { "\(value) \(unit)\(value == 1 ? "" : "s")" }
}

extension Product.SubscriptionPeriod.Unit: CustomDebugStringConvertible {
  /// Its name, such as "Month".
  public var debugDescription: String { localizedDescription }
}

extension Transaction: CustomDebugStringConvertible {
  /// The signed JSON.
  public var debugDescription: String { String(decoding: jsonRepresentation, as: UTF8.self) }
}

extension Product.SubscriptionInfo.RenewalInfo: CustomDebugStringConvertible {
  /// The signed JSON.
  public var debugDescription: String { String(decoding: jsonRepresentation, as: UTF8.self) }
}

extension AppTransaction: CustomDebugStringConvertible {
  /// The signed JSON.
  public var debugDescription: String { String(decoding: jsonRepresentation, as: UTF8.self) }
}

extension VerificationResult: CustomDebugStringConvertible {
  /// The verdict and the value.
  public var debugDescription: String {
    switch self {
    case .verified(let value): "verified(\(value))"
    case .unverified(let value, let error): "unverified(\(value), \(error))"
    }
  }
}
