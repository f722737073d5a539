import Foundation
import InspectionKit
import ShopbellStore
import TestSupport
import Testing

@testable import ShopbellReceipts

/// A quick, seeded counterpart of the fuzzers: no change crashes a parser or gets past a verifier.
struct MutationTests {
  func mutants(of data: Data, count: Int) -> [Data] {
    var random = SplitMix64(seed: UInt64(count))
    return (0..<count).map { _ in data.mutated(using: &random) }.filter { $0 != data }
  }

  @Test func aChangedJWSIsRefused() {
    let verifier = makeVerifier()
    for mutant in mutants(of: Data(Signed(transaction(), signer: signer).jws.utf8), count: 600) {
      #expect(verifier.refusal(of: String(decoding: mutant, as: UTF8.self)) != nil)
    }
  }

  @Test func theCommandAndTheLibraryAgreeOnSignedNonsense() {
    let verifier = makeVerifier()
    let inspector = Inspector(verifier: verifier)
    var accepted = 0
    for mutant in mutants(of: PayloadJSON.encode(transaction()), count: 500) {
      let jws = signer.sign(json: mutant)
      let found = inspector.inspect(jws)
      guard found.failure == nil, !found.checks.contains(where: { $0.name == .fields }) else {
        continue
      }
      #expect(verifier.refusal(of: jws) == nil, "\(String(decoding: mutant, as: UTF8.self))")
      accepted += 1
    }
    #expect(accepted > 0)
  }

  @Test func aChangedReceiptPayloadIsReadOrCalledDamaged() {
    let payload = Data(receipt { $0.opaqueValue = Data(1...16) }.encodedPayload(deviceId: nil))
    let codes = mutants(of: payload, count: 3000).map { mutant in
      refusal { try AppReceipt(payload: Array(mutant)[...]) }
    }
    #expect(Set(codes) == [nil, .malformed])
  }

  @Test func changedPastedTextNeverYieldsOtherContents() throws {
    let inspector = Inspector()
    let data = try signer.sign(receipt())
    let (base64, genuine) = (data.base64EncodedString(), inspector.inspect(data).payload)
    for text in [#"{"receipt-data": "\#(base64)"}"#, PEM.encode(data, label: "PKCS7")] {
      for mutant in mutants(of: Data(text.utf8), count: 100) {
        let found = inspector.inspect(mutant)
        #expect(found.failure != nil || found.payload == genuine)
      }
    }
  }
}
