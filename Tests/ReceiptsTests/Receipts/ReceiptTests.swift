import Foundation
import ShopbellStore
import Testing

@testable import ShopbellReceipts

struct ReceiptTests {
  let verifier = makeVerifier()

  @Test func keepsCancellationsQuantitiesAndOffers() throws {
    let transactions = [
      transaction {
        ($0.type, $0.quantity, $0.expiresDate, $0.productId) = (.consumable, 200, nil, "münzen\r\n")
      },
      transaction { ($0.revocationDate, $0.revocationReason) = (day + 60, .appIssue) },
      transaction { ($0.offerType, $0.offerIdentifier) = (.promotional, "come.back") },
      transaction { ($0.offerType, $0.offerDiscountType) = (.introductory, .freeTrial) },
      transaction {
        ($0.offerType, $0.offerDiscountType) = (.introductory, .payUpFront)
        $0.webOrderLineItemId = "9223372036854775807"
      },
    ]
    let purchases = transactions.map(AppReceipt.Purchase.init)
    #expect(purchases.map(\.isTrialPeriod) == [false, false, false, true, false])
    #expect(purchases.map(\.isInIntroOfferPeriod) == [nil, false, false, false, true])
    #expect(
      purchases[1].cancellationDate == day + 60 && purchases[2].promotionalOfferId == "come.back")
    let read = try verifier.verify(receipt: signer.sign(receipt { $0.purchases = purchases }))
    #expect(Set(read.purchases) == Set(purchases))
    #expect(read.receiptType == "ProductionSandbox" && read.creationDate == day)
  }

  @Test func checksAppEnvironmentVersionExpiryAndDevice() throws {
    func code(_ change: (inout AppReceipt) -> Void) throws -> VerificationFailure.Code? {
      verifier.refusal(of: try signer.sign(receipt(change)))
    }
    #expect(try code { $0.bundleId = "com.example.other" } == .wrongBundleId)
    #expect(try code { $0.environment = .production } == .wrongEnvironment)
    #expect(try code { $0.receiptType = "ProductionVPPSandbox" } == nil)
    #expect(try code { $0.expirationDate = day } == .receiptExpired)
    #expect(try code { $0.expirationDate = day + 1 } == nil)

    let device = Data(1...16)
    let data = try signer.sign(receipt { $0.applicationVersion = "42" }, deviceId: device)
    #expect(refusal { try verifier.verify(receipt: data, version: "42", deviceId: device) } == nil)
    #expect(refusal { try verifier.verify(receipt: data, version: "41") } == .wrongVersion)
    #expect(refusal { try verifier.verify(receipt: data, deviceId: Data(2...17)) } == .wrongDevice)
  }

  @Test(arguments: [1, 100, 100_000]) func readsXcodesIndefiniteLengths(pieceSize: Int) throws {
    let der = try signer.sign(receipt())
    let ber = ASN1Node(der).asXcodeWould(pieceSize: pieceSize).encoded
    #expect(ber.starts(with: [0x30, 0x80]))
    #expect(try verifier.verify(receipt: ber) == verifier.verify(receipt: der))
  }

  /// The seconds are from `date -u +%s.%3N -d TEXT`.
  @Test(arguments: [
    ("2025-12-26T18:39:47Z", 1_766_774_387.0), ("2020-07-22T18:33:15+0100", 1_595_439_195),
    ("2020-07-22T18:33:15+01:00", 1_595_439_195), ("2020-07-22T12:03:15-0530", 1_595_439_195),
    ("2020-09-27T12:07:19.686Z", 1_601_208_439.686), ("4001-01-01T00:00:00Z", 64_092_211_200),
    ("2016-12-31T23:59:60Z", 1_483_228_800), ("2020-02-29T23:59:00+23:59", 1_582_934_400),
  ])
  func readsEachDateSpelling(text: String, seconds: Double) throws {
    let chain = try TestChain()
    let unknown = DER.value(
      .sequence, DER.integer(9999) + DER.integer(1) + DER.value(.octets, [0xFF]))
    var payload = ASN1Node(
      Data(
        DER.attributes([
          (.environment, DER.text("ProductionSandbox")), (.bundleId, DER.text(bundleId)),
          (.creationDate, DER.value(.ia5String, text.utf8)),
          (.expirationDate, DER.value(.ia5String, [])),
        ])))
    payload.children.append(ASN1Node(Data(unknown)))
    let read = try chain.verifier.verify(receipt: chain.sign(payload: Array(payload.encoded)))
    #expect(abs(read.creationDate.timeIntervalSince1970 - seconds) < 1e-4)
    #expect(read.expirationDate == nil)
  }

  @Test(arguments: [
    "2021-02-29T00:00:00Z", "2020-07-22T18:33:15", "2020-07-22T24:00:00Z", "2020-07-22T18:33:15.Z",
    "2020-07-22T18:33:15Zx", "2020-7-22T18:33:15Z", "2020-13-01T00:00:00Z", "2020-07-22T18:33:61Z",
  ])
  func refusesWhatIsNoDate(text: String) {
    #expect(Date(receiptText: Array(text.utf8)[...]) == nil)
  }

  @Test func refusesEveryChangedByteAfterCachingTheChain() throws {
    let data = try signer.sign(receipt())
    #expect(verifier.refusal(of: data) == nil)
    let accepted = data.indices.filter { index in
      var changed = data
      changed[index] ^= 1
      return verifier.refusal(of: changed) == nil
    }
    #expect(accepted == [])
    #expect(data.indices.allSatisfy { verifier.refusal(of: data[..<$0]) == .malformed })
    #expect(verifier.refusal(of: data + [0, 0]) == .malformed)
  }

  @Test func refusesWhatIsTooLargeOrTooDeep() {
    #expect(verifier.refusal(of: Data(count: (16 << 20) + 1)) == .tooLarge)
    #expect(
      verifier.refusal(of: Data(repeatElement([0x30, 0x80], count: 100_000).joined())) == .tooLarge)
  }
}
