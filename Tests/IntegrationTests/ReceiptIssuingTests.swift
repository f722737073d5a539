import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

/// The simulator's app receipts, read by our verifier and by OpenSSL's command line.
struct ReceiptIssuingTests {
  @Test func aReceiptShowsRefundsQuantitiesAndOffers() async throws {
    let signer = try StoreSigner()
    let catalog = try Catalog(
      contentsOf: Repository.root.appending(path: "Scenarios/Products.storekit"))
    let store = try StoreSimulator(catalog: catalog, signer: signer)
    try store.perform(
      .buy("alice", "coins", quantity: 3, finishes: false), .buy("alice", "unlock"),
      .buy("alice", "pro.monthly"), .expire("alice", "pro.monthly"), .advance(by: .days(1)),
      .buy("alice", "pro.monthly", offer: "half-price"),
      .refund("alice", "unlock", reason: .appIssue),
      .buy("bob", "pass"))
    let device = Data(1...16)
    let data = try store.appReceipt(for: "alice", deviceId: device)

    let verifier = StoreVerifier(
      bundleId: store.bundleId, environments: [.sandbox], roots: [signer.rootCertificate])
    let receipt = try verifier.verify(receipt: data, deviceId: device)
    let purchases = Dictionary(grouping: receipt.purchases, by: \.productId)
    #expect(purchases.mapValues(\.count) == ["coins": 1, "unlock": 1, "pro.monthly": 2])
    #expect(purchases["coins"]?.first?.quantity == 3)
    #expect(purchases["unlock"]?.first?.cancellationDate == store.now)
    #expect(purchases["unlock"]?.first?.cancellationReason == .appIssue)
    #expect(purchases["pro.monthly"]?.compactMap(\.promotionalOfferId) == ["half-price"])

    let openssl = try #require(Executable.system("openssl"))
    let folder = try TemporaryFolder()
    let pem = try await openssl.run(["x509", "-inform", "DER"], input: signer.rootCertificate)
    let root = try folder.write(pem.outputData, to: "root.pem")
    let checked = try await openssl.run(
      ["cms", "-verify", "-inform", "DER", "-binary", "-CAfile", root.path], input: data)
    #expect(checked.status == 0, "\(checked.errors)")
    // Attribute 1701, the quantity, holding the integer 3.
    #expect(checked.outputData.range(of: Data([2, 2, 6, 0xA5, 2, 1, 1, 4, 3, 2, 1, 3])) != nil)
    withExtendedLifetime(folder) {}
  }
}
