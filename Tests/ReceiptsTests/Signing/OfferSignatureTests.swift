import Foundation
import ShopbellStore
import TestSupport
import Testing

@testable import ShopbellReceipts

struct OfferSignatureTests {
  let request = OfferRequest(
    bundleId: bundleId, productId: "pro.monthly", offerId: "come.back", appAccountToken: UUID())
  let stamp = OfferStamp(date: day)
  let privateKey: Data
  let offers: OfferSigner
  let verifier: StoreOfferVerifier

  init() throws {
    privateKey = Data(try Key.makeP256().privatePEM().utf8)
    offers = try OfferSigner(keyId: "KEY1", issuerId: "issuer", privateKey: privateKey)
    verifier = try StoreOfferVerifier(keys: ["KEY1": offers.publicKey])
  }

  @Test(arguments: [false, true]) func coversOneRequestFromOneKey(isLegacy: Bool) throws {
    func sign(with signer: OfferSigner) throws -> OfferSignature {
      try isLegacy ? signer.signLegacy(request, stamp: stamp) : signer.sign(request, stamp: stamp)
    }
    let signature = try JSONDecoder().decode(
      OfferSignature.self, from: JSONEncoder().encode(sign(with: offers)))
    #expect(try verifier.check(signature, for: request) == stamp)
    for field in [\OfferRequest.bundleId, \.productId, \.offerId] {
      var other = request
      other[keyPath: field] = "other"
      #expect(throws: VerificationFailure.self) { try verifier.check(signature, for: other) }
    }
    var stranger = request
    stranger.appAccountToken = nil
    #expect(
      refusal { try verifier.check(signature, for: stranger) }
        == (isLegacy ? .invalidSignature : nil))
    #expect(
      refusal { try verifier.check(sign(with: OfferSigner(keyId: "KEY1")), for: request) }
        == .invalidSignature)
    #expect(
      refusal { try verifier.check(sign(with: OfferSigner(keyId: "KEY2")), for: request) }
        == .unknownKey)
  }

  @Test func refusesATokenForAnotherPurpose() throws {
    var claims = try JSONWebToken(offers.sign(request).jws!).claims([String: JSONValue].self)
    claims["aud"] = .string("introductory-offer-eligibility")
    let token = try JSONWebToken.sign(claims, keyId: "KEY1", key: .p256(from: privateKey))
    #expect(refusal { try verifier.check(OfferSignature(jws: token), for: request) } == .wrongKind)
  }

  @Test func refusesKeysThatCannotDoTheJob() throws {
    for key in [Data("oops".utf8), offers.publicKey, Data(try TestChain.rsaKey.privatePEM().utf8)] {
      #expect(throws: SigningFailure.self) {
        try OfferSigner(keyId: "K", issuerId: "I", privateKey: key)
      }
    }
  }

  @Test(.enabled(if: Executable.python != nil)) func agreesWithApplesLibrary() async throws {
    let script = """
      import base64, sys, uuid, jwt
      from appstoreserverlibrary.jws_signature_creator import PromotionalOfferV2SignatureCreator as V2
      from appstoreserverlibrary.promotional_offer import PromotionalOfferSignatureCreator as V1
      from cryptography.hazmat.primitives.serialization import load_pem_private_key
      pem, (app, token, nonce, ours) = sys.stdin.buffer.read(), sys.argv[1:]
      print(V1(pem, "KEY1", app).create_signature("pro.monthly", "come.back", token, uuid.UUID(nonce), 1801389600000))
      print(V2(pem, "KEY1", "issuer", app).create_signature("pro.monthly", "come.back", None))
      public = load_pem_private_key(pem, None).public_key()
      claims = jwt.decode(ours, public, ["ES256"], audience="promotional-offer", options={"verify_iat": False})
      print(*(claims[key] for key in ["iss", "iat", "bid", "offerIdentifier", "transactionId"]))
      """
    let ours = try offers.sign(request, transactionId: "7", stamp: stamp).jws!
    let result = try await Executable.python!.run(
      ["-c", script, bundleId, request.appAccountToken!.uuidString, stamp.nonce.uuidString, ours],
      input: privateKey)
    let lines = result.output.split(separator: "\n").map(String.init)
    try #require(lines.count == 3, "\(result.errors)")
    let legacy = OfferSignature.Legacy(
      keyId: "KEY1", nonce: stamp.nonce, timestamp: 1_801_389_600_000,
      signature: Data(base64Encoded: lines[0])!)
    #expect(try verifier.check(OfferSignature(legacy: legacy), for: request) == stamp)
    #expect(refusal { try verifier.check(OfferSignature(jws: lines[1]), for: request) } == nil)
    #expect(lines[2] == "issuer 1801389600 com.example.app come.back 7")
  }
}
