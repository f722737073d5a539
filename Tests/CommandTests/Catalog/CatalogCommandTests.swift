import Foundation
import TestSupport
import Testing

struct CatalogCommandTests {
  private let shopbell = Executable.built("shopbell")
  private let file = Data(
    #"""
    {"products": [{"productID": "coins", "type": "Consumable", "displayPrice": 0.5,
       "referenceName": "\u001b[2JCoins"}],
     "subscriptionGroups": [{"id": "G", "name": "会员", "subscriptions": [
       {"productID": "pro", "displayPrice": "12.00", "recurringSubscriptionPeriod": "P1M",
        "introductoryOffer": {"paymentMode": "free", "subscriptionPeriod": "P1W"}}]}],
     "settings": {"_askToBuyEnabled": true, "_timeRate": 13}}
    """#.utf8)

  @Test func printsATable() async throws {
    let result = try await shopbell.run(["catalog", "-"], input: file)
    #expect(result.status == 0)
    #expect(
      result.output == #"""
        PRODUCT  TYPE          PRICE  PERIOD   GROUP  LEVEL  NAME
        coins    consumable     0.50                         \u{1B}[2JCoins
        pro      subscription  12.00  1 month  会员       1  pro

        PRODUCT  OFFER         TERMS
        pro      introductory  free for 1 week

        2 products, storefront USA, prices in USD, locale en_US.
        Test switches: Ask to Buy; a month lasts 5 minutes.

        """#)
  }

  @Test func printsJSONWithNulls() async throws {
    let result = try await shopbell.run(["catalog", "--json", "-"], input: file)
    let expected = """
      [{"id": "coins", "type": "Consumable", "price": "0.5", "period": null, "groupID": null,
        "level": null, "familyShareable": false, "introOffer": null},
       {"id": "pro", "type": "RecurringSubscription", "price": "12", "period": "P1M", "groupID": "G",
        "level": 1, "familyShareable": false,
        "introOffer": {"paymentMode": "free", "period": "P1W", "numberOfPeriods": 1, "price": "0"}}]
      """
    let printed = try JSONSerialization.jsonObject(with: result.outputData) as? [String: Any]
    #expect(
      try fixedFields(of: printed?["products"])
        == fixedFields(of: JSONSerialization.jsonObject(with: Data(expected.utf8))))
  }

  @Test func aBadFileGivesOneLineAndStatusTwo() async throws {
    let folder = try TemporaryFolder()
    try folder.write(#"{"products": [{}]}"#, to: "Bad.storekit")
    let result = try await shopbell.run(["catalog", "Bad.storekit", "--json"], in: folder.url)
    #expect(result.status == 2)
    #expect(result.output == "")
    #expect(result.errors == "shopbell: Bad.storekit: products[0].productID: is missing\n")
  }

  @Test func endlessInputIsRefused() async throws {
    let result = try await shopbell.run(["catalog", "/dev/zero"])
    #expect(result.errors == "shopbell: /dev/zero: is larger than the limit of 10 MB\n")
  }

  @Test func aClosedPipeEndsItQuietly() async throws {
    let products = (0..<2000).map {
      #"{"productID": "p\#($0)", "type": "Consumable", "displayPrice": "1"}"#
    }
    let result = try await #require(Executable.system("sh")).run(
      ["-c", #""$0" catalog - --json | head -n 1"#, shopbell.url.path],
      input: Data(#"{"products": [\#(products.joined(separator: ","))]}"#.utf8))
    #expect(result.output == "{\n")
    #expect(result.errors == "")
  }

  @Test(.enabled(if: Corpus.url != nil))
  func realCatalogsGiveTheirManifestsProducts() async throws {
    let folder = try #require(Corpus.url).appending(path: "catalogs")
    let manifest = try JSONSerialization.jsonObject(
      with: Data(contentsOf: folder.appending(path: "manifest.json")))
    let entries = try #require((manifest as? [String: Any])?["files"] as? [[String: Any]])
    #expect(entries.count >= 40)

    for entry in entries {
      let name = try #require(entry["file"] as? String)
      let expected = try #require(entry["expected"] as? [String: Any])
      let result = try await shopbell.run(["catalog", name, "--json"], in: folder)
      try #require(result.status == 0, "\(result.errors)")
      let printed = try #require(
        JSONSerialization.jsonObject(with: result.outputData) as? [String: Any])

      #expect(
        try fixedFields(of: printed["products"]) == fixedFields(of: expected["products"]), "\(name)"
      )
      #expect(printed["storefront"] as? String == expected["storefront"] as? String ?? "USA")
      #expect(printed["locale"] as? String == expected["locale"] as? String ?? "en_US")
      for (list, count) in [
        ("promotionalOffers", "adHocOfferCount"), ("codeOffers", "codeOfferCount"),
        ("winBackOffers", "winbackOfferCount"),
      ] {
        let found = (printed["products"] as? [[String: Any]])?.map { ($0[list] as? [Any])?.count }
        #expect(
          found == (expected["products"] as? [[String: Any]])?.map { $0[count] as? Int },
          "\(name) \(list)")
      }
    }
  }

  /// The fields that scripts rely on, as canonical JSON for each product.
  private func fixedFields(of products: Any?) throws -> [String] {
    let keys = [
      "id", "type", "price", "period", "groupID", "level", "familyShareable", "introOffer",
    ]
    return try #require(products as? [[String: Any]]).map { product in
      let fields = product.filter { keys.contains($0.key) }
      return String(
        decoding: try JSONSerialization.data(withJSONObject: fields, options: .sortedKeys),
        as: UTF8.self)
    }
  }
}
