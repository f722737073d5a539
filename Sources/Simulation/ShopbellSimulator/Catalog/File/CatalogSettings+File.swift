import ShopbellStore
import TextKit

extension CatalogSettings {
  /// Reads a file's `settings`.
  init(_ fields: Fields) throws {
    self.init(
      storefront: try Self.storefront(in: fields),
      locale: try fields.word("_locale") ?? "en_US",
      monthLength: try Self.monthLength(in: fields),
      askToBuy: try fields.flag("_askToBuyEnabled") ?? false,
      disablesDialogs: try fields.flag("_disableDialogs") ?? false,
      // Despite its name, this switch is Xcode's "Interrupted Purchases".
      interruptsPurchases: try fields.flag("_billingIssuesEnabled") ?? false,
      failsRenewals: try fields.flag("_renewalBillingIssuesEnabled") ?? false,
      hasGracePeriod: try fields.flag("_billingGracePeriodEnabled") ?? false,
      injectedErrors: try InjectedErrors.read(from: fields))
  }

  private static func storefront(in fields: Fields) throws -> StorefrontInfo {
    guard let code = try fields.word("_storefront") else { return .unitedStates }
    guard let storefront = StorefrontInfo(countryCode: code) else {
      throw fields.error(
        "_storefront", "unknown storefront \(code.quoted); use three letters, such as USA or DEU")
    }
    return storefront
  }

  private static func monthLength(in fields: Fields) throws -> Duration? {
    guard let rate = try fields.integer("_timeRate"), rate != 0 else { return nil }
    guard let seconds = secondsPerDay[rate].map({ $0 * 30 }) ?? secondsPerMonth[rate] else {
      fields.note("_timeRate", "\(rate) is not one of Xcode's rates, so time is real")
      return nil
    }
    return .seconds(seconds)
  }

  // `_timeRate` is a raw value of `SKTestSession.TimeRate`, not a multiplier.
  private static let secondsPerDay: [Int: Int] = [1: 3600, 2: 1800, 3: 300, 4: 60, 5: 30, 6: 1]
  private static let secondsPerMonth: [Int: Int] = [
    10: 3600, 11: 1800, 12: 900, 13: 300, 15: 30,
    1000: 900, 1001: 300, 1002: 60, 1003: 30, 1004: 10, 1005: 2,
  ]
}

/// Reads the failures that a file's settings switch on.
private enum InjectedErrors {
  static func read(from settings: Fields) throws -> [SimulatedCall: PaymentError.Code] {
    var errors: [SimulatedCall: PaymentError.Code] = [:]
    if try settings.flag("_failTransactionsEnabled") == true {
      errors[.purchase] =
        try settings.integer("_storeKitError").flatMap { oldCodes[$0] } ?? .unknown
    }
    for entry in try settings.objects("_storeKitErrors") where try entry.flag("enabled") == true {
      let name = try entry.word("name") ?? ""
      guard let call = calls[name.lowercased()] else {
        entry.note("name", "unknown call \(name.quoted), so its error is left out")
        continue
      }
      let fallback: PaymentError.Code = call == .verification ? .invalidSignature : .unknown
      errors[call] = try entry.object("current").flatMap(code) ?? fallback
    }
    return errors
  }

  private static func code(in current: Fields) throws -> PaymentError.Code? {
    guard let type = try current.word("type"), let codes = codesByType[type.lowercased()],
      let index = try current.integer("index"), codes.indices.contains(index)
    else { return nil }
    return codes[index]
  }

  private static let calls: [String: SimulatedCall] = [
    "load products": .loadProducts, "purchase": .purchase, "verification": .verification,
    "app store sync": .sync, "subscription status": .subscriptionStatus,
    "app transaction": .appTransaction, "manage subscriptions sheet": .manageSubscriptions,
    "refund request sheet": .refundRequest, "offer code redeem sheet": .offerCodeRedeem,
  ]

  /// The cases of StoreKit's error types, in the order it declares them. That a file's `index`
  /// follows this order is an inference.
  private static let codesByType: [String: [PaymentError.Code]] = [
    "generic": [
      .unknown, .cancelled, .network, .system, .notInStorefront, .notEntitled, .unsupported,
      .invalidPresentation,
    ],
    "purchase": [
      .invalidQuantity, .productUnavailable, .notAllowed, .ineligibleForOffer, .invalidOfferId,
      .invalidOfferPrice, .invalidOfferSignature, .missingOfferParameters, .paymentMethodRequired,
    ],
    "verification": [
      .revokedCertificate, .invalidChain, .invalidDevice, .invalidEncoding, .invalidSignature,
      .missingProperties,
    ],
    "refund request": [.duplicateRequest, .refundFailed],
  ]

  /// By `SKError.Code`.
  private static let oldCodes: [Int: PaymentError.Code] = [
    1: .notEntitled, 2: .cancelled, 3: .invalidPayment, 4: .notAllowed, 5: .notInStorefront,
    7: .network, 11: .invalidOfferId, 12: .invalidOfferSignature, 13: .missingOfferParameters,
    14: .invalidOfferPrice, 18: .ineligibleForOffer, 19: .unsupported, 21: .paymentMethodRequired,
  ]
}
