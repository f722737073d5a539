import ShopbellStore

extension CatalogProduct {
  /// Checks what the store's rules take for granted.
  func validate() throws(CatalogError) {
    try require(!id.allSatisfy(\.isWhitespace), "productID", "is empty")
    try require((price?.thousandths ?? 0) >= 0, "displayPrice", "is negative")

    if type == .autoRenewable {
      try require((period?.count ?? 0) > 0, "recurringSubscriptionPeriod", "a plan needs a period")
      try require(groupId?.isEmpty == false, "subscriptionGroupID", "a plan needs a group")
    } else {
      let reason = "only an auto-renewable subscription can have one"
      try require(period == nil, "recurringSubscriptionPeriod", reason)
      try require(groupId == nil, "subscriptionGroupID", reason)
      for offer in offers {
        try require(offer.terms.type == .code, offer.terms.type.fileKey, reason)
      }
    }

    let introductions = offers.count { $0.terms.type == .introductory }
    try require(introductions <= 1, "introductoryOffer", "a plan can have only one")
    for offer in offers { try validate(offer.terms) }
  }

  private func validate(_ offer: StoreOffer) throws(CatalogError) {
    let key = offer.type.fileKey
    try require(offer.price.thousandths >= 0, key, "an offer's price is negative")
    try require(offer.mode != .freeTrial || offer.price == .zero, key, "a free offer has a price")
    try require(offer.periodCount > 0, key, "an offer needs at least one period")
    try require(offer.id != nil || offer.type == .introductory, key, "an offer needs an id")
    if type == .autoRenewable {
      try require((offer.period?.count ?? 0) > 0, key, "an offer on a plan needs a period")
    }
  }

  private func require(_ holds: Bool, _ key: String, _ reason: String) throws(CatalogError) {
    guard holds else {
      throw CatalogError(code: .invalidValue, product: id, key: key, reason: reason)
    }
  }
}

extension OfferType {
  /// The key under which a `.storekit` file keeps offers of this type.
  var fileKey: String {
    switch self {
    case .introductory: "introductoryOffer"
    case .code: "codeOffers"
    case .winBack: "winbackOffers"
    default: "adHocOffers"
    }
  }
}
