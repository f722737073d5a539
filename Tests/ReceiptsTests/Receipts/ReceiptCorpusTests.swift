import Foundation
import InspectionKit
import ShopbellReceipts
import ShopbellStore
import TestSupport
import Testing

/// Real receipts, against what OpenSSL's command line and asn1crypto read in them.
@Suite(.enabled(if: Corpus.url != nil)) struct ReceiptCorpusTests {
  @Test(arguments: 0..<28) func givesTheManifestsValues(index: Int) throws {
    let manifest = try Manifest.receipts.get()
    let entry = manifest.contents["receipts"]!.items[index]
    let (data, expected) = (try manifest.receipt(entry), entry["expected"]!)
    let (app, type) = (expected["bundle_id"]!.string!, expected["environment"]!.string!)
    let environment: StoreEnvironment = [
      "Production": .production, "ProductionSandbox": .sandbox, "Xcode": .xcode,
    ][type]!
    let verifier = StoreVerifier(
      bundleId: app, environments: [environment], trustsXcodeReceipts: environment == .xcode)

    let receipt = try verifier.verify(
      receipt: data, version: expected["version"]?.string,
      deviceId: expected["device_identifier"]?["hex"]?.hex
    ).payload
    #expect(receipt.receiptType == type)
    #expect(receipt.originalApplicationVersion == expected["original_version"]?.string)
    #expect(receipt.creationDate == expected["creation_date"]?.date)
    #expect(receipt.originalPurchaseDate == expected["original_purchase_date"]?.date)
    #expect(receipt.expirationDate == expected["expiration_date"]?.date)
    #expect(receipt.opaqueValue == expected["opaque_hex"]?.hex)
    #expect(receipt.deviceHash == expected["device_hash_hex"]?.hex)
    #expect(receipt.purchases == expected["in_app"]!.items.map(purchase))

    #expect(
      refusal { try verifier.verify(receipt: data, deviceId: Data(count: 16)) } == .wrongDevice)
    #expect(verifier.refusal(of: data + [0]) == .malformed)
    #expect(verifier.refusal(of: data.dropLast()) == .malformed)
    let asSaved = Inspector(trusting: [], xcode: true).inspect(try manifest.data(entry["file"]))
    #expect(asSaved.failure == nil && asSaved.payload?["environment"]?.string == type)
    if environment == .xcode {
      #expect(
        StoreVerifier(bundleId: app, environments: [.xcode]).refusal(of: data) == .xcodeNotTrusted)
      #expect(Inspector(trusting: [try manifest.data(entry["root"])]).inspect(data).failure == nil)
    }
  }

  func purchase(_ entry: JSONValue) -> AppReceipt.Purchase {
    var purchase = AppReceipt.Purchase(
      productId: entry["product_id"]!.string!, transactionId: entry["transaction_id"]!.string!,
      purchaseDate: entry["purchase_date"]!.date!)
    purchase.quantity = Int(entry["quantity"]!.integer!)
    purchase.originalTransactionId = entry["original_transaction_id"]?.string
    purchase.originalPurchaseDate = entry["original_purchase_date"]?.date
    purchase.expiresDate = entry["expires_date"]?.date
    purchase.cancellationDate = entry["cancellation_date"]?.date
    purchase.isTrialPeriod = entry["is_trial_period"]?.flag
    purchase.isInIntroOfferPeriod = entry["is_in_intro_offer_period"]?.flag
    let types: [Int64?: ProductType] = [
      0: .nonConsumable, 1: .consumable, 2: .nonRenewing, 3: .autoRenewable,
    ]
    purchase.type = types[entry["product_type"]?.integer]
    // The manifest keeps the 0 that stands for "none".
    let lineItem = entry["web_order_line_item_id"].flatMap {
      $0.string ?? $0.integer.map(String.init)
    }
    purchase.webOrderLineItemId = lineItem == "0" ? nil : lineItem
    return purchase
  }
}

extension Manifest {
  static let receipts = Result { try Manifest("receipts") }
}
