import Foundation
import ShopbellStore
import Synchronization
import Testing

struct SignedTests {
  final class CountingSigner: PayloadSigner {
    let count = Atomic(0)

    func sign(json: Data) -> String {
      count.add(1, ordering: .relaxed)
      return signer.sign(json: json)
    }

    func sign(_ receipt: AppReceipt, deviceId: Data?) throws -> Data { try signer.sign(receipt) }
  }

  let local = LocalTestingVerifier(bundleId: bundleId)
  let unsigned = Signed(transaction { $0.environment = .localTesting }, signer: nil)

  @Test func signsOnceAndOnlyWhenAsked() {
    let counter = CountingSigner()
    let signed = Signed(transaction(), signer: counter)
    #expect(Set([signed, signed]).map(\.unverifiedPayload) == [transaction()])
    #expect("\(signed)" == #"Signed(transaction "2000000000000001")"#)
    #expect(counter.count.load(ordering: .relaxed) == 0)
    #expect(signed.jws == signed.jws)
    #expect(counter.count.load(ordering: .relaxed) == 1)
  }

  @Test func isCodedAsItsJWS() throws {
    let signed = Signed(transaction { $0.purchaseDate += 0.000_4 }, signer: signer)
    let encoded = try JSONEncoder().encode([signed])
    #expect(try JSONDecoder().decode([String].self, from: encoded) == [signed.jws])
    #expect(try JSONDecoder().decode(Set<Signed<TransactionInfo>>.self, from: encoded) == [signed])
    #expect(signed != signed.withBrokenSignature())
  }

  @Test func onlyTheLocalVerifierAcceptsUnsignedPayloads() throws {
    #expect(try local.verify(unsigned).productId == "pro.monthly")
    #expect(try local.verify(TransactionInfo.self, jws: unsigned.jws).signed == unsigned)
    #expect(makeVerifier([.localTesting]).refusal(of: unsigned.jws) == .unsupportedAlgorithm)
  }

  @Test func theLocalVerifierAcceptsNothingElse() {
    let signed = Signed(unsigned.unverifiedPayload, signer: signer)
    #expect(refusal { try local.verify(signed) } == .invalidSignature)
    #expect(refusal { try local.verify(Signed(transaction(), signer: nil)) } == .wrongEnvironment)
    #expect(
      refusal { try LocalTestingVerifier(bundleId: "other").verify(unsigned) } == .wrongBundleId)
  }

  @Test func aBrokenSignatureStaysBrokenOnTheWire() {
    let broken = unsigned.withBrokenSignature()
    #expect(refusal { try local.verify(broken) } == .invalidSignature)
    #expect(
      refusal { try local.verify(TransactionInfo.self, jws: broken.jws) } == .invalidSignature)
    let signed = Signed(transaction(), signer: signer).withBrokenSignature()
    #expect(makeVerifier().refusal(of: signed.jws) == .invalidSignature)
  }

  @Test func anOutsideVerifierIsAskedAboutNestedPayloadsToo() throws {
    struct NoRenewals: PayloadVerifier {
      func check<Payload>(_ signed: Signed<Payload>) throws(VerificationFailure) {
        if Payload.kind == .renewalInfo { throw VerificationFailure(.invalidSignature, "no") }
      }
    }
    #expect(try NoRenewals().verify(unsigned).payload == unsigned.unverifiedPayload)
    #expect(throws: VerificationFailure(.invalidSignature, "in signedRenewalInfo: no")) {
      try NoRenewals().verify(Signed(notification(), signer: nil))
    }
  }
}
