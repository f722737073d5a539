import Foundation
import ShopbellStore
import Testing

@testable import ShopbellReceipts

/// The rules for certificates, which a JWS and an app receipt share.
struct ChainTests {
  func expect(
    _ chain: TestChain, _ code: VerificationFailure.Code?, by verifier: StoreVerifier? = nil,
    at location: SourceLocation = #_sourceLocation
  ) throws {
    let verifier = verifier ?? chain.verifier
    #expect(verifier.refusal(of: try chain.jws()) == code, sourceLocation: location)
    #expect(verifier.refusal(of: try chain.sign()) == code, sourceLocation: location)
  }

  @Test func aRootIsTrustedOnlyOnRequest() throws {
    let chain = try TestChain()
    try expect(chain, nil)
    try expect(chain, .untrustedRoot, by: makeVerifier(roots: []))
    let bundle = [signer.rootCertificate, chain.x5c[2]].map { PEM.encode($0, label: "CERTIFICATE") }
    try expect(chain, nil, by: makeVerifier(roots: [Data(bundle.joined().utf8)]))
  }

  @Test func saysWhenAGivenRootIsNoCertificate() {
    let failure = #expect(throws: VerificationFailure.self) {
      try makeVerifier(roots: [Data("oops".utf8)]).verify(Signed(transaction(), signer: signer))
    }
    #expect(failure?.reason.contains("roots[0] is not a certificate") == true)
  }

  @Test func requiresBothMarkersAndARealAuthority() throws {
    try expect(
      TestChain(signer: .signer.with { $0.extensions[Marker.signer.rawValue] = nil }),
      .missingMarker)
    try expect(
      TestChain(
        intermediate: .intermediate.with { $0.extensions[Marker.intermediate.rawValue] = nil }),
      .missingMarker)
    try expect(
      TestChain(
        intermediate: .intermediate.with { $0.extensions["basicConstraints"] = "CA:FALSE" }),
      .invalidChain)
  }

  @Test(arguments: ["Apple Root CA", "Apple Root CA - G3", CertificateProfile.root.name])
  func aForgedRootFailsEvenAfterTheGenuineChainIsCached(name: String) throws {
    let genuine = try TestChain()
    let verifier = genuine.verifier
    try expect(genuine, nil, by: verifier)
    let forged = try TestChain(root: .root.with { $0.name = name })
    try expect(forged, .untrustedRoot, by: verifier)
    #expect(verifier.refusal(of: try forged.jws(x5c: genuine.x5c)) == .invalidSignature)
    #expect(verifier.refusal(of: try forged.jws(x5c: [forged.x5c[0]] + genuine.x5c[1...])) != nil)
    #expect(verifier.refusal(of: try forged.jws(x5c: forged.x5c[..<2] + [genuine.x5c[2]])) != nil)
  }

  @Test func requiresThreeCertificates() throws {
    let chain = try TestChain()
    let x5c = chain.x5c
    for wrong in [[], [x5c[0]], Array(x5c[..<2]), x5c + [x5c[2]], [x5c[0], Data([1]), x5c[2]]] {
      #expect(chain.verifier.refusal(of: try chain.jws(x5c: wrong)) == .invalidChain)
    }
    let direct = try Identity(.signer, key: .makeP256(), issuer: chain.root)
    let short = try direct.jws(transaction(), x5c: [direct.certificate.der] + x5c[1...])
    #expect(chain.verifier.refusal(of: short) == .invalidChain)
  }

  @Test(arguments: 0..<3) func checksEveryCertificatesDatesEveryTime(position: Int) throws {
    var profiles: [CertificateProfile] = [.root, .intermediate, .signer]
    profiles[position].validity = ("20200101000000Z", "20210101000000Z")
    let chain = try TestChain(root: profiles[0], intermediate: profiles[1], signer: profiles[2])
    let verifier = chain.verifier
    let (start, end) = (1_577_836_800.0, 1_609_459_200.0)
    for (seconds, isValid) in [(start, true), (start - 1, false), (end - 1, true), (end, false)] {
      let date = Date(timeIntervalSince1970: seconds)
      let code: VerificationFailure.Code? = isValid ? nil : .certificateOutOfDate
      #expect(verifier.refusal(of: try chain.jws(transaction { $0.signedDate = date })) == code)
      #expect(verifier.refusal(of: try chain.sign(receipt { $0.creationDate = date })) == code)
    }
    let undated = try chain.jws(transaction { $0.signedDate = nil })
    #expect(verifier.refusal(of: undated) == .certificateOutOfDate)
  }

  @Test func xcodesCertificateMustBeGivenAndSpeaksOnlyForXcode() throws {
    let xcode = try Identity(.xcode, key: .makeP256(), issuer: nil)
    let other = try Identity(.xcode, key: .makeP256(), issuer: nil)
    let (info, x5c) = (transaction { $0.environment = .xcode }, [xcode.certificate.der])
    let verifier = makeVerifier([.xcode, .sandbox], roots: x5c)
    #expect(verifier.refusal(of: try xcode.jws(info, x5c: x5c)) == nil)
    #expect(verifier.refusal(of: try other.jws(info, x5c: x5c)) == .invalidSignature)
    #expect(
      verifier.refusal(of: try other.jws(info, x5c: [other.certificate.der])) == .xcodeNotTrusted)
    #expect(verifier.refusal(of: try xcode.jws(transaction(), x5c: x5c)) == .invalidChain)
  }

  @Test func staysCorrectAndBoundedUnderManyThreads() async throws {
    let chain = try TestChain()
    let verifier = chain.verifier
    let (good, stranger) = (try chain.sign(), try signer.sign(receipt()))
    let tokens = try (0..<(ChainCache.capacity + 8)).map { _ in
      let leaf = try Identity(.signer, key: .makeP256(), issuer: chain.intermediate)
      return try leaf.jws(transaction(), x5c: [leaf.certificate.der] + chain.x5c[1...])
    }
    let wrongVerdicts = await onThreads(8) { thread in
      (0..<30).count { round in
        let step = thread * 30 + round
        let token = tokens[step % tokens.count]
        let broken = try? Signed<TransactionInfo>(jws: token).withBrokenSignature().jws
        return verifier.refusal(of: token) != nil || verifier.refusal(of: good) != nil
          || verifier.refusal(of: broken ?? "") != .invalidSignature
          || verifier.refusal(of: stranger) != .untrustedRoot
      }
    }
    #expect(wrongVerdicts.allSatisfy { $0 == 0 })
    #expect(verifier.signedData.cache.count == ChainCache.capacity)
    #expect(verifier.receipts.cache.count == 1)
  }
}
