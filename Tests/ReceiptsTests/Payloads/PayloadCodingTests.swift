import Foundation
import ShopbellReceipts
import ShopbellStore
import TestSupport
import Testing

struct PayloadCodingTests {
  let minimal = #""transactionId":"7","productId":"p","type":"Consumable""#

  func decode(_ fields: String) throws -> TransactionInfo {
    try JSONDecoder().decode(TransactionInfo.self, from: Data("{\(minimal),\(fields)}".utf8))
  }

  @Test func wireFormIgnoresTheCodersDateSettings() throws {
    let info = transaction {
      $0.appAccountToken = UUID(uuidString: "7E3FB20B-4CDB-47CC-936D-99D65F608138")
      $0.offerType = .winBack
    }
    let (encoder, decoder) = (JSONEncoder(), JSONDecoder())
    (encoder.dateEncodingStrategy, decoder.dateDecodingStrategy) = (.iso8601, .iso8601)
    let expected = """
      {"transactionId": "2000000000000001", "originalTransactionId": "2000000000000001",
       "productId": "pro.monthly", "type": "Auto-Renewable Subscription", "quantity": 1,
       "purchaseDate": 1801389600000, "signedDate": 1801389600000, "expiresDate": 1803808800000,
       "bundleId": "com.example.app", "environment": "Sandbox", "price": 4990, "currency": "USD",
       "appAccountToken": "7e3fb20b-4cdb-47cc-936d-99d65f608138", "offerType": 4}
      """
    #expect(try json(encoder.encode(info)) == json(Data(expected.utf8)))
    #expect(try decoder.decode(TransactionInfo.self, from: Data(expected.utf8)) == info)
  }

  @Test func readsWhatXcodeAndTheFutureWrite() throws {
    let info = try decode(
      """
      "purchaseDate": 1697679936049.7297, "originalPurchaseDate": -62135769600000,
      "offerType": 99, "environment": "Moon", "newKey": {"a": []}, "expiresDate": null,
      "quantity": null, "appAccountToken": "", "isUpgraded": false
      """)
    #expect(abs(info.purchaseDate.timeIntervalSince1970 - 1_697_679_936.049_73) < 1e-5)
    #expect(info.originalPurchaseDate?.timeIntervalSince1970 == -62_135_769_600)
    #expect(info.offerType?.rawValue == 99 && info.environment?.rawValue == "Moon")
    #expect(info.expiresDate == nil && info.appAccountToken == nil)
    #expect(info.quantity == 1 && info.originalTransactionId == "7")
  }

  @Test func numberedValuesPrintTheirNames() {
    #expect("\(SubscriptionState(rawValue: 2)) \(OfferType(rawValue: 99))" == "expired 99")
  }

  @Test(arguments: [Double.infinity, -.infinity, .nan, 1e300])
  func noDateTraps(seconds: Double) throws {
    let info = transaction { $0.signedDate = Date(timeIntervalSince1970: seconds) }
    #expect(makeVerifier().refusal(of: Signed(info, signer: signer).jws) == .certificateOutOfDate)
  }

  @Test(arguments: [
    ("4.99", 4990, "4.99"), ("300", 300_000, "300.00"), ("0.005", 5, "0.005"),
    ("1.5", 1500, "1.50"),
  ])
  func moneyIsExact(text: String, thousandths: Int64, shown: String) throws {
    let money = try #require(Money(parsing: text))
    #expect(money.thousandths == thousandths && money.description == shown)
    #expect(money.decimal == Decimal(string: text))
    #expect((Money.zero - money).description == "-" + shown)
  }

  @Test(arguments: [
    "", ".", "1.", ".5", "-1", "+1", "1,99", "1.2345", "1.2.3", " 1", "1e3", "٣",
    "9223372036854776",
  ])
  func moneyRefusesWhatIsNotPlain(text: String) { #expect(Money(parsing: text) == nil) }

  @Test(.enabled(if: Corpus.url != nil)) func applesSampleModelsSurviveARoundTrip() throws {
    let manifest = try Manifest("signed")
    func roundTrip(_ model: (some SignedPayload).Type, _ data: Data) throws -> JSONValue {
      try json(JSONEncoder().encode(JSONDecoder().decode(model, from: data)))
    }
    let models: [String: any SignedPayload.Type] = [
      "decode as JWSTransactionDecodedPayload": TransactionInfo.self,
      "decode as JWSRenewalInfoDecodedPayload": RenewalInfo.self,
      "decode as AppTransaction": AppTransactionInfo.self,
      "decode as ResponseBodyV2DecodedPayload": ServerNotification.self,
    ]
    var count = 0
    for entry in manifest.contents["files"]!.items {
      guard let model = models[entry["expected"]?.items.first?["call"]?.string ?? ""] else {
        continue
      }
      var sample = try json(manifest.data(entry["file"])).members
      // These two objects are not modelled; the JWS keeps them.
      (sample["advancedCommerceInfo"], sample["commitmentInfo"]) = (nil, nil)
      // The samples hold placeholders where a JWS belongs, and ours are read as a JWS.
      for key in ["data", "appData"] {
        sample[key] = sample[key].map { .object($0.members.filter { !$0.key.hasPrefix("signed") }) }
      }
      #expect(try roundTrip(model, JSONEncoder().encode(sample)) == .object(sample))
      count += 1
    }
    #expect(count == 10)
  }
}
