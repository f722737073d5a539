import Foundation
import ShopbellReceipts
import ShopbellServer
import ShopbellSimulator
import ShopbellStore
import Testing

/// A signed store with its `verifyReceipt`, and no server.
struct ReceiptShop {
  static let secret: String = "5ec2e7"
  /// Shared, because its RSA key takes a while to make.
  static let signer: StoreSigner = try! StoreSigner()

  let store: StoreSimulator
  let service: VerifyReceiptService

  init(_ lines: String = "", secret: String? = secret) throws {
    store = try StoreSimulator(catalog: .sample(), signer: Self.signer)
    service = try VerifyReceiptService(simulator: store, sharedSecret: secret)
    try store.run(lines)
  }

  /// Sends a receipt, by default Alice's of this moment.
  func verify(
    _ receipt: Data? = nil, password: String? = secret, excludingOld: Bool = false,
    at address: StoreEnvironment? = nil
  ) throws -> JSONValue {
    let request: [String: JSONValue?] = [
      "receipt-data": .string(
        try (receipt ?? store.appReceipt(for: "alice")).base64EncodedString()),
      "password": password.map(JSONValue.string), "exclude-old-transactions": .bool(excludingOld),
    ]
    return try JSONValue(service.reply(to: JSONEncoder().encode(request), at: address).body)
  }

  /// Performs lines, and gives Alice's one item of `pending_renewal_info`.
  func renewal(after lines: String) throws -> [String: String] {
    try store.run(lines)
    return try #require(verify().items("pending_renewal_info").first)
  }
}

extension JSONValue {
  init(_ json: Data) throws { self = try JSONDecoder().decode(JSONValue.self, from: json) }

  var status: Int? { self["status"]?.double.map(Int.init) }

  var members: [String: JSONValue] { if case .object(let members) = self { members } else { [:] } }

  /// A list of objects. It throws unless they hold only strings.
  func items(_ name: String) throws -> [[String: String]] {
    try JSONDecoder().decode(
      [[String: String]].self, from: JSONEncoder().encode(self[name] ?? .array([])))
  }

  func inApp() throws -> [[String: String]] { try #require(self["receipt"]).items("in_app") }

  func latestReceipt() throws -> Data {
    try #require(self["latest_receipt"]?.string.flatMap { Data(base64Encoded: $0) })
  }
}
