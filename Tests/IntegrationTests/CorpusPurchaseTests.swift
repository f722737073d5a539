import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite struct CorpusPurchaseTests {
  private struct Manifest: Decodable {
    struct File: Decodable {
      let file: String
      let expected: Expected
    }
    struct Expected: Decodable { let products: [Product] }
    struct Offer: Decodable { let price: String? }
    struct Product: Decodable {
      let id: String
      let price: String?
      let introOffer: Offer?
    }
    let files: [File]
  }

  @Test(.enabled(if: Corpus.url != nil)) func everyPricedProductIsBoughtAndVerified() async throws {
    let folder = try #require(Corpus.url).appending(path: "catalogs")
    let manifest = try JSONDecoder().decode(
      Manifest.self, from: Data(contentsOf: folder.appending(path: "manifest.json")))
    let signer = try StoreSigner()
    let verifier = StoreVerifier(
      bundleId: StoreSimulator.defaultBundleId, environments: [.sandbox],
      roots: [signer.rootCertificate])
    #expect(manifest.files.count == 40)

    for file in manifest.files {
      var catalog = try Catalog(contentsOf: folder.appending(path: file.file))
      catalog.settings = CatalogSettings(storefront: catalog.settings.storefront)
      let store = try StoreSimulator(catalog: catalog, signer: signer)
      for (number, product) in file.expected.products.enumerated() {
        let queue = PaymentQueue(backend: try store.device(for: "customer \(number)"))
        let payment = Payment(productId: product.id)
        guard let price = product.price else {
          let error = await #expect(throws: PaymentError.self) { try await queue.purchase(payment) }
          #expect(error?.reason.contains("price") == true)
          continue
        }
        let jws = try #require(await queue.purchase(payment).signed).jws
        let bought = try verifier.verify(Signed<TransactionInfo>(jws: jws))
        #expect(bought.productId == product.id)
        #expect(
          bought.price?.decimal == Decimal(string: product.introOffer?.price ?? price),
          "\(file.file)")
      }
    }
  }
}
