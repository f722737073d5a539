import Foundation
import ShopbellStore
import TestSupport
import Testing

@testable import InspectionKit
@testable import ShopbellReceipts

/// Real and sample data, against the verdicts of Apple's Python library.
@Suite(.enabled(if: Corpus.url != nil)) struct JWSCorpusTests {
  let manifest: Manifest
  let entries: [JSONValue]

  init() throws {
    manifest = try Manifest("signed")
    entries = manifest.contents["files"]!.items
  }

  @Test func everyJWSGetsItsVerdictAndPayload() throws {
    let signed = entries.filter { $0["file"]!.string!.hasSuffix(".jws") }
    #expect(signed.count == 18)
    for entry in signed {
      let jws = try manifest.text(entry["file"])
      for call in entry["expected"]!.items { try compare(jws, call, entry) }
      for (key, nested) in entry["nested"]?.members ?? [:] {
        let inner = try RawPayload(of: CompactJWS(jws)).json["data"]![key]!.string!
        try compare(
          inner, nested["expected"]!,
          .object(["file": entry["file"]!, "payload": nested["payload"]!]))
      }
    }
  }

  func compare(_ jws: String, _ call: JSONValue, _ entry: JSONValue) throws {
    let (file, result) = (entry["file"]!.string!, call["result"]!.string!)
    let environment = StoreEnvironment(rawValue: call["environment"]!.string!)
    var roots = [try manifest.data(call["root"])]
    let comment: Comment = "\(file): \(call)"

    // We validate as Apple's own tests do, without OpenSSL's strict profile. It adds rules of
    // form, such as key identifiers, and Apple's mock chain breaks them.
    if call["cause"]?.string == "Missing Authority Key Identifier" { return }
    // Apple's roots are always trusted here, so another root cannot be made to replace them.
    if file.hasPrefix("apple-signed/"), call["root"]?.string == "certs/testCA.der" { return }
    // Apple's library skips the signature for Xcode. We check it, against the certificate given.
    if file.hasPrefix("xcode/"), environment != .sandbox {
      #expect(
        Inspector(trusting: roots, xcode: true).inspect(jws).failure?.code == .xcodeNotTrusted)
      roots = [Data(base64Encoded: try JWSHeader(of: CompactJWS(jws)).x5c![0])!]
    }
    var codes: [VerificationFailure.Code?] = [
      "OK": [nil], "INVALID_ENVIRONMENT": [.wrongEnvironment],
      "INVALID_APP_IDENTIFIER": [.wrongBundleId],
      "INVALID_CHAIN_LENGTH": [.xcodeNotTrusted],
      "VERIFICATION_FAILURE": [.invalidChain, .untrustedRoot, .certificateOutOfDate],
    ][result]!
    // Apple's library also compares its number for the app. The bundle id already names the app,
    // so here this payload falls at the next check.
    if file.hasSuffix("notification-test-2022.jws"), environment == .production {
      codes = [.wrongEnvironment]
    }

    let bundleId = call["bundleId"]?.string
    let inspector = Inspector(trusting: roots, bundleId: bundleId, environments: [environment])
    let found = inspector.inspect(jws)
    #expect(codes.contains(found.failure?.code), comment)
    if entry["nested"] == nil { #expect(found.payload == entry["payload"], comment) }

    let verifier = StoreVerifier(
      bundleId: bundleId!, environments: [environment], roots: roots)
    let model: any SignedPayload.Type =
      switch call["call"]!.string! {
      case "verify_and_decode_notification": ServerNotification.self
      case "verify_and_decode_renewal_info": RenewalInfo.self
      case "verify_and_decode_app_transaction": AppTransactionInfo.self
      default: TransactionInfo.self
      }
    // Most mocks lack fields that the store always writes. The models require those, so that a
    // transaction without an id can never be granted.
    if file.hasPrefix("mock/"), file != "mock/testNotification.jws" { codes = [.malformed] }
    let code = refusal { try expectFields(of: model, verifier, jws, entry["payload"]!) }
    #expect(codes.contains(code), comment)
  }

  func expectFields(
    of model: (some SignedPayload).Type, _ verifier: StoreVerifier, _ jws: String,
    _ expected: JSONValue
  ) throws {
    let written = try json(PayloadJSON.encode(verifier.verify(model, jws: jws).payload))
    for (key, value) in expected.members where key != "isUpgraded" {
      if let number = value.double {
        #expect(written[key]?.double == number.rounded(), "\(key)")
      } else {
        #expect(written[key] == value, "\(key)")
      }
    }
  }

  @Test func everyChainGetsItsVerdict() throws {
    let calls = entries.flatMap { $0["expected"]?.items ?? [] }
      .filter { $0["call"]?.string == "verify_chain" }
      // The one chain that fails only under the strict profile.
      .filter { $0["strict"]?.flag == false || $0["root"]!.string!.contains("apple") }
    #expect(calls.count == 16)
    for call in calls {
      let chain = try call["chain"]!.items.map { try #require(Certificate(der: manifest.data($0))) }
      let roots = TrustedRoots(
        adding: [try manifest.data(call["root"])], trustsXcodeReceipts: false)
      let date = Date(timeIntervalSince1970: call["atUnixSeconds"]!.double!)
      let code = refusal {
        try roots.chain(from: chain[0], through: Array(chain[1...]))
          .checkAuthority(on: date, in: .sandbox, trace: nil)
      }
      #expect((code == nil) == (call["result"]?.string == "OK"), "\(call)")
    }
  }

  @Test func applesRootIsPinnedAndLendsNothingToAForgery() throws {
    let jws = try manifest.text(.string("apple-signed/transaction-2022-03.jws"))
    let verifier = StoreVerifier(bundleId: "com.audaos.audarecorder", environments: [.sandbox])
    let genuine = try verifier.verify(TransactionInfo.self, jws: jws).payload
    let apple = try JWSHeader(of: CompactJWS(jws)).x5c!.map { Data(base64Encoded: $0)! }
    let forged = try TestChain(root: .root.with { $0.name = "Apple Root CA - G3" })
    #expect(verifier.refusal(of: try forged.jws(genuine, x5c: apple)) == .invalidSignature)
    #expect(
      verifier.refusal(of: try forged.jws(genuine, x5c: forged.x5c[..<2] + [apple[2]]))
        == .untrustedRoot)
  }
}
