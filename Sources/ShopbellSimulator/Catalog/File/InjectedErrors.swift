import ShopbellStore
import TextKit

/// Reads the failures that a file's settings switch on.
enum InjectedErrors {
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
