import Foundation
import InspectionKit
import ShopbellStore
import TestSupport
import Testing

@testable import ShopbellReceipts

struct JWSVerificationTests {
  let verifier = makeVerifier()
  let jws = Signed(transaction(), signer: signer).jws

  func refusal(_ change: (inout TransactionInfo) -> Void) -> VerificationFailure.Code? {
    verifier.refusal(of: Signed(transaction(change), signer: signer).jws)
  }

  @Test func acceptsEachKind() throws {
    #expect(try verifier.verify(TransactionInfo.self, jws: jws).payload == transaction())
    #expect(try verifier.verify(Signed(renewal(), signer: signer)).autoRenewStatus == .on)
    let app = AppTransactionInfo(bundleId: bundleId, receiptType: .sandbox)
    #expect(try verifier.verify(Signed(app, signer: signer)).payload == app)
    let outer = Signed(notification(), signer: signer).jws
    let verified = try verifier.verify(ServerNotification.self, jws: outer)
    #expect(verified.transaction?.payload == transaction())
    #expect(verified.renewalInfo?.payload == renewal())
  }

  @Test func requiresTheAppAndTheEnvironment() {
    #expect(refusal { $0.bundleId = "com.example.other" } == .wrongBundleId)
    #expect(refusal { $0.bundleId = nil } == .wrongBundleId)
    #expect(refusal { $0.environment = .production } == .wrongEnvironment)
    #expect(refusal { $0.environment = nil } == .wrongEnvironment)
    #expect(makeVerifier([]).refusal(of: jws) == .wrongEnvironment)
  }

  @Test func refusesAnotherKind() {
    #expect(verifier.refusal(of: Signed(renewal(), signer: signer).jws) == .wrongKind)
    #expect(verifier.refusal(of: Signed(notification(), signer: signer).jws) == .wrongKind)
    #expect(ReceiptsTests.refusal { try Signed<RenewalInfo>(jws: jws) } == .wrongKind)
    #expect(ReceiptsTests.refusal { try Signed<AppTransactionInfo>(jws: jws) } == .wrongKind)
  }

  @Test func aNotificationIsOnlyAsGoodAsWhatItHolds() throws {
    let foreign = Signed(transaction { $0.bundleId = "com.example.other" }, signer: signer)
    var withApp = notification()
    withApp.appData = ServerNotification.AppData(bundleId: bundleId, environment: .sandbox)
    withApp.appData?.signedAppTransactionInfo = Signed(
      AppTransactionInfo(bundleId: bundleId, receiptType: .sandbox), signer: try StoreSigner())
    let broken = Signed(renewal(), signer: signer).withBrokenSignature()
    let cases: [(ServerNotification, VerificationFailure.Code)] = [
      (notification(foreign), .wrongBundleId),
      (notification(try Signed(jws: jws), broken), .invalidSignature),
      (withApp, .untrustedRoot),
    ]
    let inspector = Inspector(bundleId: bundleId)
    for (outer, code) in cases {
      let signed = Signed(outer, signer: signer)
      #expect(ReceiptsTests.refusal { try verifier.verify(signed) } == code)
      #expect(inspector.inspect(signed.jws).failure?.code == code)
    }
  }

  @Test(arguments: ["none", "HS256", "ES384", "es256", ""])
  func refusesOtherAlgorithms(name: String) throws {
    let chain = try TestChain()
    let x5c = chain.x5c.map { "\"\($0.base64EncodedString())\"" }.joined(separator: ",")
    let signed = [
      Data(#"{"alg":"\#(name)","x5c":[\#(x5c)]}"#.utf8), PayloadJSON.encode(transaction()),
    ]
    .map(Base64URL.encode).joined(separator: ".")
    let signature = Base64URL.encode(try chain.signer.key.signES256(Data(signed.utf8)))
    #expect(chain.verifier.refusal(of: "\(signed).\(signature)") == .unsupportedAlgorithm)
    #expect(chain.verifier.refusal(of: "\(signed).") == .unsupportedAlgorithm)
  }

  @Test func refusesChangedCharactersAfterCachingTheChain() {
    #expect(verifier.refusal(of: jws) == nil)
    let bytes = Array(jws.utf8)
    for index in bytes.indices where index % 13 == 0 || index > bytes.count - 90 {
      var changed = bytes
      changed[index] = bytes[index] == UInt8(ascii: "A") ? UInt8(ascii: "B") : UInt8(ascii: "A")
      #expect(verifier.refusal(of: String(decoding: changed, as: UTF8.self)) != nil, "\(index)")
    }
    // The last character has four spare bits, which a lenient decoder would ignore.
    let respelled = String(decoding: bytes.dropLast() + [bytes.last! + 1], as: UTF8.self)
    for text in [
      respelled, jws + "A", jws + "=", jws + ".", jws + "\n", "x." + jws, String(jws.dropLast(2)),
      "",
    ] {
      #expect(verifier.refusal(of: text) != nil)
    }
  }

  @Test func refusesWhatIsTooLargeOrTooDeep() throws {
    func nested(_ depth: Int) -> String {
      let value =
        String(repeating: "[", count: depth - 1) + String(repeating: "]", count: depth - 1)
      return signer.sign(
        json: #"{"x":\#(value),"#.utf8 + PayloadJSON.encode(transaction()).dropFirst())
    }
    #expect(verifier.refusal(of: nested(32)) == nil)
    #expect(verifier.refusal(of: nested(33)) == .tooLarge)
    let crowded = Data((#"{"x":[0"# + String(repeating: ",0", count: 50_000) + "]}").utf8)
    #expect(verifier.refusal(of: signer.sign(json: crowded)) == .tooLarge)
    #expect(verifier.refusal(of: String(repeating: "A", count: (16 << 20) + 1)) == .tooLarge)
    #expect(refusal { $0.productId = "\\\"" + String(repeating: "[", count: 40) } == nil)
  }

  @Test func tiesACopyToItsDevice() throws {
    // printf %s NONCE DEVICE | openssl dgst -sha384 -binary | base64, both ids in lower case.
    let info = transaction {
      $0.deviceVerificationNonce = UUID(uuidString: "11111111-AAAA-4111-8111-111111111111")
      $0.deviceVerification = "nLxgena0KrXtYf01PHQad7KBhSPth2kepUHTltcyQAmdwu+4Zh76zRobvDtrJNPB"
    }
    let verified = try verifier.verify(Signed(info, signer: signer))
    let device = UUID(uuidString: "22222222-BBBB-4222-8222-222222222222")!
    #expect(verified.belongs(toDevice: device) && !verified.belongs(toDevice: UUID()))
    #expect(try !verifier.verify(TransactionInfo.self, jws: jws).belongs(toDevice: device))

    let inspector = Inspector(deviceId: withUnsafeBytes(of: device.uuid) { Data($0) })
    #expect(inspector.inspect(verified.signed.jws).failure == nil)
    #expect(inspector.inspect(jws).failure?.code == .wrongDevice)
  }
}
