import Foundation
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

struct CatalogFileTests {
  @Test func readsProductsInOrderOfKind() throws {
    let catalog = try load(quirkyCatalog)
    let products = catalog.products
    #expect(
      products.map(\.id) == ["coins", "unlock", "pass", "pro.monthly", "pro.yearly", "pro.weekly"])
    #expect(
      products.prefix(4).map(\.type) == [.consumable, .nonConsumable, .nonRenewing, .autoRenewable])
    #expect(products.map(\.price?.thousandths) == [990, 98_000, nil, 4990, 29_000, 1400])
    #expect(products.map(\.period) == [nil, nil, nil, .months(1), .years(1), .weeks(1)])
    #expect(products.map(\.level) == [nil, nil, nil, 2, 1, 2])
    #expect(products.filter(\.isFamilyShareable).map(\.id) == ["pro.yearly"])
    #expect(catalog["pro.yearly"]?.groupId == "21000001")
    #expect(catalog["Coins"] == nil)
    #expect(catalog.offerKey == Catalog.OfferKey(id: "KEY1", privateKey: Data([1, 2, 3])))
    #expect(catalog.settings == CatalogSettings())
    #expect(catalog.notices.isEmpty)
  }

  @Test func readsEveryTypeOfOffer() throws {
    let catalog = try load(quirkyCatalog)
    #expect(
      catalog["pro.monthly"]?.offers == [
        .freeTrial(.days(3)),
        .promotional("half $ off", .payAsYouGo, price: "2.49", period: .months(1), periodCount: 3),
        .code(
          "SPRING", .payUpFront, price: "5", period: .months(2), eligibility: [.new, .expired],
          stackable: true),
        .winBack("back", .freeTrial, period: .weeks(2), eligible: false),
      ])
    #expect(catalog["pro.yearly"]?.offers == [.freeTrial(.weeks(1))])
    #expect(catalog["pro.weekly"]?.offers == [])
    #expect(catalog["unlock"]?.offers == [.code("GIFT", .oneTime)])
  }

  @Test(
    arguments: [
      String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian,
      .utf32BigEndian,
    ], ["", "\u{FEFF}"])
  func encodingChangesNothing(encoding: String.Encoding, mark: String) throws {
    let text = mark + quirkyCatalog.replacingOccurrences(of: "\n", with: "\r\n")
    let folder = try TemporaryFolder()
    let url = try folder.write(try #require(text.data(using: encoding)), to: "Shop.storekit")
    #expect(try Catalog(contentsOf: url) == load(quirkyCatalog))
  }

  @Test(arguments: [
    (#""4.99""#, "4.99"), (#""4.99""#, "4.9900000000000002"), (#""4.99""#, "4.9899999999999993"),
    (#""4.99""#, #"" 4,99 ""#), (#""29""#, "2.9e1"), (#""21000001""#, "21000001"),
    (#""groupNumber" : 1"#, #""groupNumber" : "1""#), (": true", #": "TRUE""#),
    (#""P1Y""#, #""p12m""#), (#""P1W""#, #""P7D""#), (#""Consumable""#, #""consumable""#),
    (#""type" : "RecurringSubscription","#, ""), (#""productID""#, #""new" : [{}], "productID""#),
  ])
  func spellingChangesNothing(old: String, new: String) throws {
    #expect(try load(replacing: old, with: new) == load(quirkyCatalog))
  }

  @Test(arguments: [
    ("1,299.50", 1_299_500), ("1.299,50", 1_299_500), ("1\u{A0}299,5", 1_299_500),
    ("1,000,000", 1_000_000_000), ("1,29,900", 129_900_000), ("0,999", 999), (".5", 500),
    ("0.00", 0),
  ])
  func readsTypedPrices(text: String, thousandths: Int64) throws {
    let catalog = try load(replacing: "4.99", with: text)
    #expect(catalog["pro.monthly"]?.price?.thousandths == thousandths)
    #expect(catalog.notices.isEmpty)
  }

  @Test(arguments: [("1.299", 1299), ("$4.99", 4990), ("4,99 €", 4990)])
  func saysHowADoubtfulPriceWasRead(text: String, thousandths: Int64) throws {
    let catalog = try load(replacing: "4.99", with: text)
    #expect(catalog["pro.monthly"]?.price?.thousandths == thousandths)
    #expect(catalog.notices.map { $0.contains("\"\(text)\" is read as") } == [true])
  }

  @Test func anUnfinishedOfferIsLeftOutWithANotice() throws {
    let catalog = try load(replacing: "2.49", with: "")
    #expect(catalog["pro.monthly"]?.offers.map(\.terms.type) == [.introductory, .code, .winBack])
    #expect(catalog.notices.map { $0.contains("adHocOffers[0].displayPrice") } == [true])
  }

  @Test func oneNoticeNamesAllThatIsNotSimulated() throws {
    let text =
      quirkyCatalog
      .replacingOccurrences(
        of: #""groupNumber""#,
        with: #""billingPlans" : [{"billingPlanType" : "MONTHLY"}], "groupNumber""#
      )
      .replacingOccurrences(
        of: #""version""#,
        with: #""subscriptionBundleGroups" : [{}], "subscriptionSuiteGroups" : [{}], "version""#)
    #expect(
      try load(text).notices == [
        "not simulated, and so left out: monthly billing plans, subscription bundles, subscription suites"
      ])
  }
}
