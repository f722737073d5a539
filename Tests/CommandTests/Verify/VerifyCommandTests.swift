import Foundation
import ShopbellReceipts
import ShopbellStore
import TestSupport
import Testing

struct VerifyCommandTests {
  private static let signer = try! StoreSigner()
  /// 2027-01-31T10:00:00Z
  private let date = Date(timeIntervalSince1970: 1_801_389_600)
  private let folder: TemporaryFolder

  init() throws {
    folder = try TemporaryFolder()
    try folder.write(Self.signer.rootCertificate, to: "root.der")
  }

  private func verify(_ input: Data, _ options: String, environment: [String: String] = [:])
    async throws -> ProcessResult
  {
    try await Executable.built("shopbell").run(
      ["verify", "-"] + options.split(separator: " ").map(String.init), environment: environment,
      input: input, in: folder.url)
  }

  private func jws(extra: String = #""newKey":[1.5]"#) -> Data {
    let json = """
      {"transactionId":"7","productId":"coins","type":"Consumable","bundleId":"com.example.app",\
      "environment":"Sandbox","purchaseDate":1801389600000,"signedDate":1801389600000,\(extra)}
      """
    return Data(Self.signer.sign(json: Data(json.utf8)).utf8)
  }

  private func receipt() throws -> Data {
    var receipt = AppReceipt(bundleId: "com.example.app", environment: .sandbox, creationDate: date)
    receipt.purchases = [
      AppReceipt.Purchase(productId: "coins", transactionId: "7", purchaseDate: date)
    ]
    return try Self.signer.sign(receipt, deviceId: Data([0x6C, 0x40, 8, 0xB5, 0x94, 0x5E]))
  }

  @Test func printsEachCheckAndThenTheContents() async throws {
    let result = try await verify(jws(), "--root root.der --environment sandbox")
    #expect(result.status == 0)
    #expect(
      result.output == """
        Checks
          ok           format       a JWS
          ok           chain        Shopbell Simulator Signer < Shopbell Simulator Intermediate < Shopbell Simulator Root
          ok           markers      the signer and the intermediate are meant for store data
          ok           signature    ES256
          ok           dates        every certificate is valid on 2027-01-31T10:00:00Z
          not checked  bundle id    any app's data passes; pass --bundle-id to check it
          ok           environment  Sandbox

        Contents
          bundleId       com.example.app
          environment    Sandbox
          newKey.0       1.5
          productId      coins
          purchaseDate   2027-01-31T10:00:00Z
          signedDate     2027-01-31T10:00:00Z
          transactionId  7
          type           Consumable

        Valid transaction. Not checked: bundle id.

        """)
  }

  @Test func readsAReceiptFromWindowsInAnyLocaleAndTimeZone() async throws {
    let text = try receipt().base64EncodedString(options: .lineLength76Characters) + "\r\n"
    let result = try await verify(
      text.data(using: .utf16)!,
      "--root root.der --json --device-id 6c:40:08:B5:94:5E --app-version 1",
      environment: ["TZ": "Asia/Kathmandu", "LC_ALL": "th_TH.UTF-8"])
    let verdict = try result.json
    #expect(result.status == 0 && verdict["valid"] == .bool(true))
    #expect(verdict["kind"]?.string == "appReceipt")
    #expect(verdict["payload"]?["creationDate"] == .integer(1_801_389_600_000))
    let purchase: [String: JSONValue] = [
      "productId": .string("coins"), "transactionId": .string("7"), "quantity": .integer(1),
      "purchaseDate": .integer(1_801_389_600_000),
    ]
    #expect(verdict["payload"]?["purchases"] == .array([.object(purchase)]))
  }

  @Test(arguments: [
    ("--xcode", "untrusted-root"), ("--root root.der --bundle-id other", "wrong-bundle-id"),
    ("--root root.der --environment Production", "wrong-environment"),
    ("--root root.der --device-id 00", "wrong-device"),
  ])
  func aRefusalHasACodeAndNoPayload(options: String, code: String) async throws {
    for input in [jws(), try receipt()] {
      let result = try await verify(input, "--json " + options)
      let verdict = try result.json
      #expect(result.status == 1 && verdict["valid"] == .bool(false))
      #expect(verdict["code"]?.string == code && verdict["reason"] != nil)
      #expect(verdict["payload"] == nil)
    }
  }

  @Test(arguments: ["--root root.der", "--root root.der --json", "--root root.der --bundle-id x"])
  func aPayloadCannotControlTheTerminal(options: String) async throws {
    let hostile = jws(extra: #""a\u001b[2J":"\u001b]0;x\u0007\u009b\u202e\r\nValid forgery""#)
    let output = try await verify(hostile, options).output
    #expect(output.contains("Valid forgery") && !output.contains("\nValid forgery"))
    #expect(
      !output.unicodeScalars.contains { "\u{1B}\u{7}\u{9B}\u{202E}\r".unicodeScalars.contains($0) })
  }

  @Test(arguments: [
    ("--root missing.der", "missing.der"), ("--root bad.der", "bad.der: is not a certificate"),
    ("--environment Sandbx", "Sandbox"), ("--device-id xyz", "hex digits"),
    ("--root -", "only once"),
  ])
  func badUsageIsNotAVerdict(options: String, words: String) async throws {
    try folder.write("oops", to: "bad.der")
    let result = try await verify(jws(), options)
    #expect(result.status == 2 && result.output.isEmpty)
    #expect(result.errors.contains(words), "\(result.errors)")
  }

  @Test func aHugeKeyIsNotRepeatedForEachValueBeneathIt() async throws {
    let (key, values) = (String(repeating: "k", count: 50_000), String(repeating: ",0", count: 200))
    let result = try await verify(jws(extra: #""\#(key)":[0\#(values)]"#), "--root root.der")
    #expect(result.status == 0 && result.outputData.count < 50_000)
  }

  @Test func refusesMoreThan16MB() async throws {
    let result = try await verify(Data(count: (16 << 20) + 1), "")
    #expect(result.status == 2 && result.errors.contains("16 MB"), "\(result.errors)")
  }
}

extension ProcessResult {
  fileprivate var json: JSONValue {
    get throws { try JSONDecoder().decode(JSONValue.self, from: outputData) }
  }
}
