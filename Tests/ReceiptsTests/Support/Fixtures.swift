import Foundation
import InspectionKit
import ShopbellStore
import Testing

@testable import ShopbellReceipts

let bundleId = "com.example.app"
/// 2027-01-31T10:00:00Z
let day = Date(timeIntervalSince1970: 1_801_389_600)

/// One signer for all tests, because an RSA key is slow to make.
let signer = try! StoreSigner()

func makeVerifier(
  _ environments: Set<StoreEnvironment> = [.sandbox], roots: [Data] = [signer.rootCertificate]
) -> StoreVerifier {
  StoreVerifier(bundleId: bundleId, environments: environments, roots: roots, now: { day })
}

func transaction(_ change: (inout TransactionInfo) -> Void = { _ in }) -> TransactionInfo {
  var info = TransactionInfo(
    transactionId: "2000000000000001", productId: "pro.monthly", type: .autoRenewable,
    purchaseDate: day)
  (info.bundleId, info.environment, info.signedDate) = (bundleId, .sandbox, day)
  (info.price, info.currency, info.expiresDate) = ("4.99", "USD", day + 28 * 86400)
  change(&info)
  return info
}

func renewal() -> RenewalInfo {
  var info = RenewalInfo(
    originalTransactionId: "2000000000000001", productId: "pro.monthly", autoRenewStatus: .on)
  (info.environment, info.signedDate) = (.sandbox, day)
  return info
}

func notification(
  _ transaction: Signed<TransactionInfo> = Signed(transaction(), signer: signer),
  _ renewal: Signed<RenewalInfo> = Signed(renewal(), signer: signer)
) -> ServerNotification {
  var notification = ServerNotification(
    notificationType: .subscribed, subtype: .initialBuy,
    notificationUUID: "0b7c3f0e-58a1-4c5e-9d55-0d1f6f3f2a10", signedDate: day)
  notification.data = ServerNotification.Content(bundleId: bundleId, environment: .sandbox)
  notification.data?.signedTransactionInfo = transaction
  notification.data?.signedRenewalInfo = renewal
  return notification
}

func receipt(_ change: (inout AppReceipt) -> Void = { _ in }) -> AppReceipt {
  var receipt = AppReceipt(bundleId: bundleId, environment: .sandbox, creationDate: day)
  receipt.purchases = [AppReceipt.Purchase(transaction())]
  change(&receipt)
  return receipt
}

/// The code with which `work` was refused, or nil if it was not.
func refusal(_ work: () throws -> Any) -> VerificationFailure.Code? {
  do {
    _ = try work()
    return nil
  } catch {
    return (error as? VerificationFailure)?.code ?? .init(rawValue: "\(error)")
  }
}

func json(_ data: Data) throws -> JSONValue { try JSONDecoder().decode(JSONValue.self, from: data) }

extension StoreVerifier {
  func refusal(of jws: String) -> VerificationFailure.Code? {
    ReceiptsTests.refusal { try verify(TransactionInfo.self, jws: jws) }
  }

  func refusal(of receipt: Data) -> VerificationFailure.Code? {
    ReceiptsTests.refusal { try verify(receipt: receipt) }
  }
}

extension Inspector {
  init(
    trusting roots: [Data] = [signer.rootCertificate], xcode: Bool = false, bundleId: String? = nil,
    environments: Set<StoreEnvironment>? = nil, deviceId: Data? = nil
  ) {
    let verifier = StoreVerifier(
      expecting: ExpectedOrigin(bundleId: bundleId, environments: environments),
      roots: TrustedRoots(adding: roots, trustsXcodeReceipts: xcode))
    self.init(verifier: verifier, deviceId: deviceId)
  }

  func inspect(_ text: String) -> Inspection { inspect(Data(text.utf8)) }
}
