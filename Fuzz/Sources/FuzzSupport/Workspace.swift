import Foundation
import ShopbellReceipts
import ShopbellStore

/// The folder that a fuzzer runs in: a store whose keys last from run to run, and its valid data.
public enum Workspace {
  /// The app that the seeds are for.
  public static let bundleId: String = "com.example.app"
  /// Signs the seeds.
  public static let signer: StoreSigner = orStop { try StoreSigner(folder: URL(filePath: "keys")) }
  /// Accepts the seeds.
  public static let verifier: StoreVerifier = StoreVerifier(
    bundleId: bundleId, environments: [.sandbox], roots: [signer.rootCertificate])

  private static let date = Date(timeIntervalSince1970: 1_800_000_000)

  /// A transaction with a field of every type.
  public static let transaction: TransactionInfo = {
    var info = TransactionInfo(
      transactionId: "1", productId: "pro", type: .autoRenewable, purchaseDate: date)
    (info.bundleId, info.environment, info.signedDate) = (bundleId, .sandbox, date)
    (info.price, info.offerType, info.offerIdentifier) = ("4.99", .promotional, "back")
    (info.appAccountToken, info.isUpgraded, info.webOrderLineItemId) = (UUID(), true, "70000")
    (info.revocationDate, info.revocationReason) = (date, .appIssue)
    return info
  }()

  /// One signed payload of each kind.
  public static func tokens(signer: StoreSigner?) -> [String] {
    let bought = Signed(transaction, signer: signer)
    var renewal = RenewalInfo(originalTransactionId: "1", productId: "pro", autoRenewStatus: .on)
    (renewal.environment, renewal.eligibleWinBackOfferIds) = (.sandbox, ["back"])
    var notification = ServerNotification(
      notificationType: .refund, notificationUUID: "1", signedDate: date)
    notification.data = ServerNotification.Content(bundleId: bundleId, environment: .sandbox)
    notification.data?.signedTransactionInfo = bought
    let app = AppTransactionInfo(bundleId: bundleId, receiptType: .sandbox)
    return [
      bought.jws, Signed(renewal, signer: signer).jws, Signed(app, signer: signer).jws,
      Signed(notification, signer: signer).jws,
    ]
  }

  /// The contents of `signedReceipt`, the same in every run.
  public static var receipt: AppReceipt {
    var receipt = AppReceipt(bundleId: bundleId, environment: .sandbox, creationDate: date)
    (receipt.opaqueValue, receipt.purchases) = (Data(1...16), [AppReceipt.Purchase(transaction)])
    return receipt
  }

  /// A valid app receipt.
  public static var signedReceipt: Data { orStop { try signer.sign(receipt) } }

  /// Writes the inputs that the fuzzer starts from.
  public static func plant(_ seeds: [Data]) {
    for (index, seed) in seeds.enumerated() {
      orStop { try seed.write(to: URL(filePath: "inputs/seed-\(index)")) }
    }
  }

  private static func orStop<Value>(_ work: () throws -> Value) -> Value {
    do { return try work() } catch { fatalError("Run this with Scripts/fuzz: \(error)") }
  }
}
