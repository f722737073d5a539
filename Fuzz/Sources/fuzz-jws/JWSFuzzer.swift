import Foundation
import FuzzSupport

@testable import InspectionKit
@testable import ShopbellReceipts
@testable import ShopbellStore

@_cdecl("LLVMFuzzerInitialize")
public func plantSeeds() -> CInt {
  let request = OfferRequest(bundleId: Workspace.bundleId, productId: "pro", offerId: "back")
  let offer = try? OfferSigner(keyId: "KEY").sign(request).jws
  let tokens =
    Workspace.tokens(signer: Workspace.signer) + Workspace.tokens(signer: nil) + [offer ?? ""]
  let parts = tokens.compactMap { try? CompactJWS($0) }.flatMap {
    [try? $0.header(), try? $0.payload()]
  }
  Workspace.plant(tokens.map { Data($0.utf8) } + parts.compactMap { $0 } + [Data("4.99".utf8)])
  return 0
}

/// Reads the input as a JWS, and as each thing inside one: base64url, a header, a payload, a price.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let data = Data(bytes: start, count: count)
  let text = String(decoding: data, as: UTF8.self)
  if let verified = try? Workspace.verifier.verify(TransactionInfo.self, jws: text) {
    precondition(verified.productId == "pro" && verified.price == "4.99", "a forged JWS passed")
  }
  _ = try? JSONWebToken(text).claims(OfferClaims.self)
  if let bytes = Base64URL.decode(ArraySlice(data)) {
    precondition(Base64URL.encode(bytes) == text, "some bytes have two spellings")
  }
  if let money = Money(parsing: text) { precondition(Money(parsing: money.description) == money) }

  // The fuzzer cannot see through base64, so it gets to write the JSON directly as well.
  if let jws = try? CompactJWS(Base64URL.encode(data) + "..") {
    try? Workspace.verifier.signedData.authenticate(jws, date: Date(), environment: .sandbox)
  }
  if let raw = try? RawPayload(of: CompactJWS(CompactJWS.unsigned(payload: data))) {
    _ = (raw.origin.signedDate?.utcText, raw.nested, raw.modelProblem)
  }
  if let info = try? PayloadJSON.decode(TransactionInfo.self, from: data) {
    let foundations = try? JSONDecoder().decode(TransactionInfo.self, from: data)
    precondition(info == foundations, "the plain reader and Foundation's disagree")
    let again = try? Signed<TransactionInfo>(jws: Signed(info, signer: nil).jws)
    precondition(again?.unverifiedPayload.productId == info.productId, "it did not read back")
  }
  return 0
}
