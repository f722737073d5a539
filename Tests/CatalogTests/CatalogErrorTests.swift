import Foundation
import ShopbellSimulator
import TestSupport
import Testing

struct CatalogErrorTests {
  @Test(arguments: [
    (#""productID" : "unlock","#, "", "products[1].productID: is missing"),
    (#""productID" : "unlock""#, #""productId" : "x""#, #"is "productId" meant to be it?"#),
    (#""pro.weekly""#, #"" ""#, "subscriptionGroups[0].subscriptions[2].productID: is empty"),
    (#""pro.weekly""#, #""coins""#, #"product "coins": productID: duplicate id"#),
    ("P1Y", "P5M", #"product "pro.yearly": recurringSubscriptionPeriod: unknown period "P5M""#),
    (
      "P3D", "3 days",
      #"product "pro.monthly": introductoryOffer.subscriptionPeriod: unknown period"#
    ),
    (
      "4.99", "1,299",
      #"product "pro.monthly": displayPrice: "1,299" is ambiguous; write 1299 or 1.299"#
    ),
    ("4.99", "-4.99", "is negative"), ("4.99", "4.9999", "more than three decimals"),
    ("4.99", "free", "is not a price"), ("4.99", "4.9.9", "is not a price"),
    ("4.99", "4 99", "is not a price"), ("4.99", "99999999999999999999", "is too large"),
    (#""4.99""#, "[]", "displayPrice: is not a valid text or number"),
    (#""Consumable""#, #""Gem\u001b""#, #"product "coins": type: unknown value "Gem\u{1B}""#),
    (#""numberOfPeriods" : 3"#, #""numberOfPeriods" : 0"#, "adHocOffers[0].numberOfPeriods"),
    (#""expired""#, #""old""#, #"codeOffers[0].eligibility: unknown value "old""#),
    (#""localizations" : []"#, #""localizations" : 7"#, "localizations: should be a list"),
    (#""settings" : {"#, #""settings" : { "_storefront" : "US","#, "settings._storefront: unknown"),
    (#""P1Y","#, #""P1Y""#, "is not JSON: on line 14"),
  ])
  func namesFileProductAndKey(old: String, new: String, message: String) {
    let error = #expect(throws: CatalogError.self) { try load(replacing: old, with: new) }
    #expect(error?.description.hasPrefix("Shop.storekit: ") == true)
    #expect(error?.description.contains(message) == true, "\(error?.description ?? "")")
  }

  @Test(arguments: [
    ("\n", "is empty"), ("<plist/>", "is not JSON"), (#"{"products": ["#, "is not JSON"),
    ("[]", "is not a .storekit file"), (#"{"name": "app"}"#, "is not a .storekit file"),
    (String(repeating: "[", count: 2000), "is not JSON"),
  ])
  func refusesOtherFiles(text: String, reason: String) {
    #expect(#expect(throws: CatalogError.self) { try load(text) }?.reason.hasPrefix(reason) == true)
  }

  @Test(arguments: [
    (#""productID" : "unlock","#, "", "missing-value"), ("P1Y", "P5M", "invalid-value"),
    (#""pro.weekly""#, #""coins""#, "duplicate-id"), (#""P1Y","#, #""P1Y""#, "malformed"),
  ])
  func hasAStableCode(old: String, new: String, code: String) {
    let error = #expect(throws: CatalogError.self) { try load(replacing: old, with: new) }
    #expect(error?.code.rawValue == code)
  }

  @Test func spaceAroundAWordInAListIsNoMistake() throws {
    #expect(try load(replacing: #""expired""#, with: #"" expired ""#) == load(quirkyCatalog))
  }

  @Test func onlyThePlaceholderIdMayRepeat() throws {
    func file(repeating id: String) -> String {
      quirkyCatalog.replacing(/pro\.(yearly|weekly)/, with: id)
    }
    let catalog = try load(file(repeating: "com.temporary.id"))
    #expect(
      catalog.products.map(\.id) == ["coins", "unlock", "pass", "pro.monthly", "com.temporary.id"])
    #expect(catalog["com.temporary.id"]?.price == "29")
    #expect(catalog.notices.contains { $0.hasPrefix("2 products have the placeholder id") })
    let error = #expect(throws: CatalogError.self) {
      try load(file(repeating: "com.temporary.id2"))
    }
    #expect(error?.code == .duplicateId)
  }

  @Test func refusesAnEndlessList() {
    let text = #"{"products": [\#(String(repeating: "{},", count: 100_000)){}]}"#
    let error = #expect(throws: CatalogError.self) { try load(text) }
    #expect(error?.reason == "has more than the limit of 100000 entries")
    #expect(error?.code == .tooLarge)
  }

  @Test func refusesWhatCannotBeRead() throws {
    let folder = try TemporaryFolder()
    let reasons = [
      folder.file("none"): "no such file", folder.url: "is a folder, not a file",
      try folder.write(Data(count: 10_000_001), to: "big"): "is larger than the limit of 10 MB",
      try folder.write(Data([0x7B, 0xE9, 0x7D]), to: "latin"):
        "is not JSON in a Unicode encoding; save it as UTF-8",
    ]
    for (url, reason) in reasons {
      let error = #expect(throws: CatalogError.self) { try Catalog(contentsOf: url) }
      #expect(error?.description == "\(url.path): \(reason)")
    }
    let codes = ["none", "big"].map { name in
      #expect(throws: CatalogError.self) { try Catalog(contentsOf: folder.file(name)) }?.code
    }
    #expect(codes == [.unreadable, .tooLarge])
  }

  @Test func aManglingLoadsOrGivesACatalogError() {
    var random = SplitMix64(seed: 2)
    let marks = Array(#"{}[]",:\-.e09nu "#.utf8) + [0, 10]
    var refused = 0
    for _ in 0..<600 {
      var data = Data(quirkyCatalog.utf8)
      data[Int.random(in: data.indices, using: &random)] = marks.randomElement(using: &random)!
      do { _ = try Catalog(data: data, fileName: "f") } catch {
        #expect((error as? CatalogError)?.file == "f")
        refused += 1
      }
    }
    #expect((1..<600).contains(refused))
  }
}
