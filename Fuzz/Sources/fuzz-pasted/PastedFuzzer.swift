import Foundation
import FuzzSupport

@testable import InspectionKit
@testable import ShopbellReceipts

private let inspector = Inspector(verifier: Workspace.verifier)

@_cdecl("LLVMFuzzerInitialize")
public func plantSeeds() -> CInt {
  let base64 = Workspace.signedReceipt.base64EncodedString()
  let texts =
    [
      base64, "\u{FEFF}\"\(base64.replacing("/", with: "\\/"))\\n\"",
      #"{"receipt-data": "\#(base64)"}"#,
      #"{"unified_receipt": {"latest_receipt": "\#(base64)"}}"#,
      PEM.encode(Workspace.signedReceipt, label: "PKCS7"), Data(base64.utf8).base64EncodedString(),
      base64.replacing("+", with: " "), base64.replacing("+", with: "%2B"),
      #"{ "purchase-info" = "AAAA"; }"#, (try? Key.makeP256().privatePEM()) ?? "",
      PEM.encode(Workspace.signer.rootCertificate, label: "CERTIFICATE"),
    ] + Workspace.tokens(signer: Workspace.signer).map { #"{"signedPayload": "\#($0)"}"# }
  Workspace.plant(texts.map { Data($0.utf8) })
  return 0
}

/// Reads the input as `shopbell verify` does, and as a PEM file.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let data = Data(bytes: start, count: count)
  let found = inspector.inspect(data)
  precondition(found.failure != nil || found.payload != nil, "nothing was valid")
  _ = PEM.contents(of: data)
  return 0
}
