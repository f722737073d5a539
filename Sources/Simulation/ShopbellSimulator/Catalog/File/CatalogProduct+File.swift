import ShopbellStore

extension CatalogProduct {
  /// Reads a product. `usualType` and the group are those of the list that holds it.
  init(
    _ entry: Fields, usually usualType: ProductType? = nil, groupId: String? = nil,
    groupName: String? = nil
  ) throws {
    guard let id = try entry.word("productID") else { throw entry.missing("productID") }
    let fields = entry.describing(product: id)
    guard let type = try fields.choice("type", from: Self.typeNames) ?? usualType else {
      throw fields.missing("type")
    }

    self.init(
      id: id, type: type, referenceName: try fields.text("referenceName"),
      price: try fields.price("displayPrice"),
      isFamilyShareable: try fields.flag("familyShareable") ?? false,
      localizations: try fields.objects("localizations").map(Localization.init),
      offers: try CatalogOffer.all(in: fields, renewing: type == .autoRenewable))
    if !fields.has("displayPrice") {
      fields.notices.note(fields.missing("displayPrice").description)
    }
    guard type == .autoRenewable else { return }

    period = try fields.period("recurringSubscriptionPeriod", among: BillingPeriod.ofPlans)
    level = try fields.integer("groupNumber") ?? 1
    self.groupId = try groupId ?? fields.word("subscriptionGroupID")
    self.groupName = groupName ?? self.groupId
    for plan in try fields.objects("billingPlans")
    where try plan.isForMonthlyBilling && plan.flag("isEnabled") != false {
      fields.notices.noteUnsimulated("monthly billing plans")
    }
  }

  /// The product's type as a `.storekit` file spells it.
  package var typeName: String { Self.typeNames.first { $0.value == type }?.key ?? type.rawValue }

  private static let typeNames: KeyValuePairs<String, ProductType> = [
    "Consumable": .consumable, "NonConsumable": .nonConsumable,
    "NonRenewingSubscription": .nonRenewing, "RecurringSubscription": .autoRenewable,
  ]
}

extension CatalogProduct.Localization {
  fileprivate init(_ fields: Fields) throws {
    self.init(
      locale: try fields.word("locale") ?? "en_US",
      displayName: try fields.text("displayName") ?? "",
      description: try fields.text("description") ?? "")
  }
}
