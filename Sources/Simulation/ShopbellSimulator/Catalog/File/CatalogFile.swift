import Foundation
import ShopbellStore
import TextKit

/// The top level of a `.storekit` file.
///
/// People edit these files by hand, so reading goes by the keys present and never by the version.
struct CatalogFile: Decodable {
  /// What looks like the id of a product that was added in Xcode and never given one.
  private static let placeholderId: String = "com.temporary.id"

  let catalog: Catalog

  init(from decoder: any Decoder) throws {
    let notices = CatalogNotices()
    let lists = ["products", "nonRenewingSubscriptions", "subscriptionGroups"]
    guard let file = try? Fields(decoder, notices: notices), lists.contains(where: file.has) else {
      throw CatalogError(
        code: .malformed,
        reason: "is not a .storekit file: it has none of \(lists.joined(separator: ", "))")
    }

    let products =
      try file.objects("products").map { try CatalogProduct($0) }
      + file.objects("nonRenewingSubscriptions").map {
        try CatalogProduct($0, usually: .nonRenewing)
      }
      + Self.plans(in: file.objects("subscriptionGroups"))
    for (key, feature) in [
      ("subscriptionBundleGroups", "bundles"), ("subscriptionSuiteGroups", "suites"),
    ]
    where try !file.objects(key).isEmpty {
      notices.noteUnsimulated("subscription \(feature)")
    }

    var catalog = try Catalog(
      products: Self.withoutRepeatedPlaceholders(products, notices: notices),
      settings: file.object("settings").map(CatalogSettings.init) ?? CatalogSettings(),
      offerKey: file.object("subscriptionOffersKeyPair").flatMap(Self.offerKey))
    catalog.notices = notices.all
    self.catalog = catalog
  }

  private static func withoutRepeatedPlaceholders(
    _ products: [CatalogProduct], notices: CatalogNotices
  ) -> [CatalogProduct] {
    let positions = products.indices.filter { products[$0].id == placeholderId }
    guard positions.count > 1 else { return products }
    notices.note(
      "\(positions.count) products have the placeholder id \(placeholderId.quoted), so all but the "
        + "first are left out; give each an id of its own")
    return products.indices.filter { $0 == positions[0] || products[$0].id != placeholderId }
      .map { products[$0] }
  }

  private static func plans(in groups: [Fields]) throws -> [CatalogProduct] {
    var ids: Set<String> = []
    return try groups.flatMap { group in
      let name = try group.text("name")
      guard let id = try group.word("id") ?? name else { throw group.missing("id") }
      guard ids.insert(id).inserted else {
        throw group.error(
          "id", "duplicate id \(id.quoted); each group needs its own", code: .duplicateId)
      }
      return try group.objects("subscriptions").map {
        try CatalogProduct($0, usually: .autoRenewable, groupId: id, groupName: name)
      }
    }
  }

  private static func offerKey(_ fields: Fields) throws -> Catalog.OfferKey? {
    guard let id = try fields.word("id"), let text = try fields.word("privateKey") else {
      return nil
    }
    guard let key = Data(base64Encoded: text.filter { !$0.isWhitespace }) else {
      // People blank the key before they publish a file, and the rest of it is still good.
      fields.note("privateKey", "is not Base64, so the key is left out")
      return nil
    }
    return Catalog.OfferKey(id: id, privateKey: key)
  }
}
