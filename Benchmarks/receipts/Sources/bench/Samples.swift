import Foundation
import ShopbellReceipts
import ShopbellStore

/// Signed data, and what it takes to verify it.
struct Sample {
  let name: String
  let data: Data
  let root: Data
  var bundleId: String = Samples.bundleId
  var environment: StoreEnvironment = .sandbox

  var jws: String {
    String(decoding: data, as: UTF8.self).trimmingCharacters(in: .whitespacesAndNewlines)
  }

  func makeVerifier() -> StoreVerifier {
    StoreVerifier(bundleId: bundleId, environments: [environment], roots: [root])
  }
}

struct Samples {
  static let bundleId: String = "com.example.wallpapers"

  let signer: StoreSigner
  private let corpus: URL? = ProcessInfo.processInfo.environment["SHOPBELL_CORPUS"]
    .flatMap { $0.isEmpty ? nil : URL(filePath: $0) }

  /// A renewal with the 20 fields that Apple writes today.
  static func transaction(_ number: Int = 0) -> TransactionInfo {
    let date = Date(timeIntervalSince1970: 1_800_000_000 + Double(number) * 86400)
    var info = TransactionInfo(
      transactionId: String(2_000_000_000_000_001 + number), productId: "\(bundleId).monthly",
      type: .autoRenewable, purchaseDate: date)
    (info.bundleId, info.environment, info.signedDate) = (bundleId, .sandbox, date)
    (info.originalPurchaseDate, info.expiresDate) = (date, date + 30 * 86400)
    (info.webOrderLineItemId, info.subscriptionGroupIdentifier) = ("2000000013429558", "21024612")
    (info.inAppOwnershipType, info.transactionReason) = (.purchased, .renewal)
    (info.storefront, info.storefrontId, info.price, info.currency) = (
      "USA", "143441", "4.99", "USD"
    )
    info.appTransactionId = "704289572311434432"
    return info
  }

  func transactions() throws -> [Sample] {
    let json = String(decoding: try JSONEncoder().encode(Self.transaction()), as: UTF8.self)
    let lines = try python("sign", json).split(separator: "\n").map { Data($0.utf8) }
    let made = Sample(
      name: "Apple's curves", data: lines[1], root: Data(base64Encoded: lines[0]) ?? Data())
    return try [made]
      + real(
        "signed/apple-signed/transaction-2022-11-a.jws", "Com.VoiceRecording.Telephone", .sandbox,
        root: "signed/certs/apple-root-ca-g3.der")
  }

  func receiptsOf6KB() throws -> [Sample] {
    var count = 1
    while try receipt(purchases: count).data.count < 6000 { count += 1 }
    return try [receipt(purchases: count)]
      + real(
        "receipts/receipts/production-2023-mindnode-sha256.der", "com.ideasoncanvas.mindnode.macos",
        .production, root: "receipts/roots/AppleRootCA.cer")
  }

  func receipt(purchases count: Int) throws -> Sample {
    var receipt = AppReceipt(bundleId: Self.bundleId, environment: .sandbox, creationDate: Date())
    receipt.purchases = (0..<count).map { AppReceipt.Purchase(Self.transaction($0)) }
    return Sample(
      name: "simulator's, \(count) purchases", data: try signer.sign(receipt),
      root: signer.rootCertificate)
  }

  private func real(
    _ path: String, _ bundleId: String, _ environment: StoreEnvironment, root: String
  ) throws -> [Sample] {
    guard let corpus else { return [] }
    return [
      Sample(
        name: "signed by Apple", data: try Data(contentsOf: corpus.appending(path: path)),
        root: try Data(contentsOf: corpus.appending(path: root)), bundleId: bundleId,
        environment: environment)
    ]
  }
}

/// Runs peer.py, which with its interpreter makes up this program's arguments.
func python(_ arguments: String...) throws -> String {
  let (process, output) = (Process(), Pipe())
  process.executableURL = URL(filePath: CommandLine.arguments[1])
  process.arguments = [CommandLine.arguments[2]] + arguments
  process.standardOutput = output
  try process.run()
  let data = try output.fileHandleForReading.readToEnd() ?? Data()
  process.waitUntilExit()
  guard process.terminationStatus == 0 else { exit(process.terminationStatus) }
  return String(decoding: data, as: UTF8.self).trimmingCharacters(in: .newlines)
}
