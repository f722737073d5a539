import Foundation
import FuzzSupport

@testable import ShopbellReceipts
@testable import ShopbellStore

@_cdecl("LLVMFuzzerInitialize")
public func plantSeeds() -> CInt {
  let dates = ["2020-07-22T18:33:15+0100", "2020-09-27T12:07:19.686Z", "4001-01-01T00:00:00-01:00"]
  let der = Workspace.signedReceipt
  let indefinite = Data([0x30, 0x80]) + der.dropFirst(4) + Data([0, 0])
  let payload = Data(Workspace.receipt.encodedPayload(deviceId: nil))
  Workspace.plant([der, indefinite, payload] + dates.map { Data($0.utf8) })
  return 0
}

/// Reads the input as a receipt's container, as its payload and as a date.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let bytes = ArraySlice(UnsafeBufferPointer(start: start, count: count))
  if let verified = try? Workspace.verifier.verify(receipt: Data(bytes)) {
    precondition(verified.purchases == Workspace.receipt.purchases, "a forged receipt passed")
  }
  if let receipt = try? AppReceipt(payload: bytes) {
    let again = try? AppReceipt(payload: receipt.encodedPayload(deviceId: nil)[...])
    precondition(again?.purchases.count == receipt.purchases.count, "a receipt did not read back")
  }
  if let date = Date(receiptText: bytes) {
    precondition(
      Date(receiptText: ArraySlice(date.utcText.utf8)) != nil, "a date did not read back")
  }
  return 0
}
