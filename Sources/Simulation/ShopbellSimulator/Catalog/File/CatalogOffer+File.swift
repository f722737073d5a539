import ShopbellStore
import TextKit

extension CatalogOffer {
  /// Reads a product's offers. One-time products can have only codes.
  static func all(in product: Fields, renewing: Bool) throws -> [CatalogOffer] {
    let types: [OfferType] = renewing ? [.introductory, .promotional, .code, .winBack] : [.code]
    return try types.flatMap { type in
      try entries(of: type, in: product).compactMap {
        try CatalogOffer($0, type, renewing: renewing)
      }
    }
  }

  /// The offer's payment mode as a `.storekit` file spells it.
  package var modeName: String {
    Self.modeNames.first { $0.value == terms.mode }?.key
      ?? (terms.price == .zero ? "free" : "payUpFront")
  }

  private static let modeNames: KeyValuePairs<String, OfferDiscountType?> = [
    "free": .freeTrial, "payAsYouGo": .payAsYouGo, "payUpFront": .payUpFront, "none": nil,
  ]

  private static func entries(of type: OfferType, in product: Fields) throws -> [Fields] {
    let key = type == .introductory ? "introductoryOffers" : type.fileKey
    let entries = try product.objects(key).filter { try !$0.isForMonthlyBilling }
    guard type == .introductory else { return entries }
    // Newer files keep a copy of the introductory offer under its old key.
    return try (entries.first ?? product.object(type.fileKey)).map { [$0] } ?? []
  }

  /// Returns nil for an entry that is switched off or not yet filled in.
  private init?(_ fields: Fields, _ type: OfferType, renewing: Bool) throws {
    guard let choice = try fields.choice("paymentMode", from: Self.modeNames) else {
      fields.noteOfferLeftOut(lacking: "paymentMode")
      return nil
    }
    guard let mode = choice else { return nil }

    let idKey = type == .code ? "referenceName" : "offerID"
    let id = type == .introductory ? nil : try fields.word(idKey)
    guard id != nil || type == .introductory else {
      fields.noteOfferLeftOut(lacking: idKey)
      return nil
    }
    // Xcode leaves the old price behind when an offer is made free.
    guard let price = mode == .freeTrial ? .zero : try fields.price("displayPrice") else {
      fields.noteOfferLeftOut(lacking: "displayPrice")
      return nil
    }

    var terms = StoreOffer(id: id, type: type, mode: .oneTime, price: price)
    if renewing {
      terms.mode = mode
      terms.period = try fields.period("subscriptionPeriod", among: BillingPeriod.ofOffers)
      // For the other modes the period is the whole length.
      if mode == .payAsYouGo { terms.periodCount = try Self.periodCount(in: fields) }
    }
    self.init(
      terms: terms, eligibility: Set(renewing ? try Self.audiences(in: fields) : Audience.allCases),
      isStackable: try fields.flag("isStackable") ?? false,
      isEligible: try fields.flag("isEligible") ?? true)
  }

  private static func periodCount(in fields: Fields) throws -> Int {
    let count = try fields.integer("numberOfPeriods") ?? 1
    guard (1...999).contains(count) else {
      throw fields.error("numberOfPeriods", "\(count) is not from 1 to 999")
    }
    return count
  }

  private static func audiences(in fields: Fields) throws -> [Audience] {
    try fields.words("eligibility")?.map { word in
      let audience = Audience(rawValue: word.lowercased())
      guard Audience.allCases.contains(audience) else {
        throw fields.error(
          "eligibility", "unknown value \(word.quoted); use new, existing or expired")
      }
      return audience
    } ?? Audience.allCases
  }
}

extension Fields {
  /// Whether this billing plan or offer belongs to a year that is paid in twelve parts.
  var isForMonthlyBilling: Bool {
    get throws { try word("billingPlanType")?.uppercased() == "MONTHLY" }
  }

  fileprivate func noteOfferLeftOut(lacking key: String) {
    note(key, "is not filled in, so the offer is left out")
  }
}
