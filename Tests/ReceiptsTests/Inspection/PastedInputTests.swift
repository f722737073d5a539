import Foundation
import InspectionKit
import ShopbellStore
import Testing

@testable import ShopbellReceipts

struct PastedInputTests {
  let inspector = Inspector()
  let data: Data
  let base64: String

  init() throws {
    data = try signer.sign(receipt())
    base64 = data.base64EncodedString()
  }

  @Test func readsAReceiptHoweverItWasPasted() {
    let wrapped = data.base64EncodedString(options: .lineLength76Characters)
    let escaped = wrapped.replacing("/", with: #"\/"#).replacing("\r\n", with: #"\r\n"#)
    let forms = [
      "```json\n{\"receipt-data\": \"\(base64)\"}\n```\n", base64, base64 + "\n",
      "\u{FEFF}" + base64, wrapped, wrapped.replacing("\r\n", with: " "),
      wrapped.replacing("\r\n", with: "\u{A0}\n\t"), " \"\(base64)\"\r\n", "'\(base64)'",
      "\u{201C}\(base64)\u{201D}", "\"\(escaped)\"", Base64URL.encode(data),
      PEM.encode(data, label: "PKCS7"), "Receipt:\n" + PEM.encode(data, label: "CMS"),
      #"{"password": "x", "receipt-data": "\#(escaped)"}"#, #"'{"receipt-data": "\#(base64)"}'"#,
      "Optional(\"\(base64)\")", "\"\(base64)\",\n", #"  "receipt-data": "\#(escaped)","#,
      "receipt-data=\(base64)&password=x", #"{"receipt-data": "\#(wrapped)"}"#,
      #""{\"receipt-data\": \"\#(base64)\"}""#, wrapped.replacing("\r\n", with: "\u{200B}"),
    ]
    let expected = inspector.inspect(data)
    #expect(expected.payload?["bundleId"]?.string == bundleId)
    for form in forms {
      let found = inspector.inspect(form)
      #expect(found.failure == nil && found.payload == expected.payload, "\(form.prefix(90))")
    }
  }

  @Test func readsTheReceiptOfAVersion1Notification() {
    let unified = #""unified_receipt": {"status": 0, "latest_receipt": "\#(base64)"}"#
    let found = inspector.inspect(#"{"latest_receipt": "AAAA", \#(unified)}"#)
    #expect(found.failure == nil && found.payload?["bundleId"]?.string == bundleId)
    #expect(found.checks.first?.detail.contains("unified_receipt.latest_receipt") == true)
    #expect(inspector.inspect(unified + ",").payload == found.payload)
    let empty = inspector.inspect(#"{"unified_receipt": {"status": 0}}"#)
    #expect(empty.failure?.reason.contains("unified_receipt.latest_receipt") == true)
  }

  @Test func readsAJWSHoweverItWasPasted() {
    let jws = Signed(notification(), signer: signer).jws
    let forms = [
      jws + "\r\n", "\u{FEFF}\"\(jws)\"", "\(jws.prefix(80))\n\(jws.dropFirst(80))",
      #"{"signedPayload": "\#(jws)"}"#, "Bearer \(jws)", "signedPayload: '\(jws)';",
    ]
    for form in forms {
      let found = inspector.inspect(form)
      #expect(found.failure == nil && found.kind == .notification)
      #expect(found.nested["signedTransactionInfo"]?["productId"]?.string == "pro.monthly")
    }
  }

  @Test func namesTheLookAlikes() {
    func twice(_ text: String) -> String { Data(text.utf8).base64EncodedString() }
    let old = "{\n\t\"signature\" = \"AAAA\";\n\t\"purchase-info\" = \"AAAA\";\n}"
    let spaced = base64.replacing("+", with: " ")
    let cases: [(String, String)] = [
      (twice(base64), "base64-twice"),
      (twice(Signed(renewal(), signer: signer).jws), "base64-twice"),
      (old, "transaction-receipt"), (twice(old), "transaction-receipt"),
      (spaced, "plus-became-space"), (#"{"receipt-data": "\#(spaced)"}"#, "plus-became-space"),
      (base64.replacing("+", with: "%2B"), "percent-encoded"),
    ]
    for (text, code) in cases { #expect(inspector.inspect(text).failure?.code.rawValue == code) }
  }

  @Test func saysWhatElseIsWrong() {
    let jws = Signed(transaction(), signer: signer).jws
    let cases: [(String, String)] = [
      (" \n", "empty"), ("hello, world", "neither an app receipt"),
      (String(base64.prefix(400)), "cut short"),
      (String(base64.prefix(401)), "cut short"), (String(jws.prefix(1000)), "cut short"),
      (#"{"status": 0}"#, "receipt-data, signedPayload"), ("{oops", "not a well-formed JSON"),
      (PEM.encode(signer.rootCertificate, label: "CERTIFICATE"), "this is a certificate"),
      (jws + "\n" + jws, "one at a time"), (#"{"transactionId": "1"}"#, "a decoded payload"),
      (#"{"signedTransactions": ["\#(jws)"]}"#, "on its own"), ("<308204a1 06092a86>", "in hex"),
    ]
    for (text, words) in cases {
      let reason = inspector.inspect(text).failure?.reason ?? ""
      #expect(reason.contains(words), "\(reason)")
    }
    #expect(inspector.inspect(signer.rootCertificate).failure?.reason.contains("--root") == true)
  }

  @Test(arguments: ["A", "\u{301}\u{316}", "-----BEGIN ", "\u{2028}", "MI%", "\\"])
  func refusesLongJunk(piece: String) {
    #expect(inspector.inspect(String(repeating: piece, count: 20_000)).failure?.code == .malformed)
  }

  @Test func saysWhenTodayStoodInForTheDateOfSigning() {
    let found = inspector.inspect(Signed(transaction { $0.signedDate = nil }, signer: signer).jws)
    let dates = found.checks.filter { $0.name == .dates }
    #expect(dates.map(\.result) == [.passed] && dates[0].detail.contains("no date of signing"))
  }
}
