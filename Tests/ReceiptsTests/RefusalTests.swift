import Foundation
import ShopbellStore
import Testing

@testable import ShopbellReceipts

struct RefusalTests {
  let verifier = makeVerifier()

  @Test(arguments: ["\u{301}\u{316}", #"\u0301\u0316"#])
  func refusesCombiningMarksBeforeSortingThem(marks: String) {
    let json = Data(#"{"a\#(String(repeating: marks, count: 3000))": 1}"#.utf8)
    #expect(verifier.refusal(of: signer.sign(json: json)) == .tooLarge)
    let genuine = Signed(transaction(), signer: signer).jws
    #expect(verifier.refusal(of: Base64URL.encode(json) + genuine.drop { $0 != "." }) == .tooLarge)
  }

  @Test func acceptsOrdinaryTextOutsideASCII() throws {
    let text = String(repeating: "壁紙é", count: 1000)
    let jws = Signed(transaction { $0.offerIdentifier = text }, signer: signer).jws
    #expect(try verifier.verify(TransactionInfo.self, jws: jws).offerIdentifier == text)
  }

  @Test(arguments: [4096, 4097])
  func limitsTheTextInAReceipt(length: Int) throws {
    let data = try signer.sign(
      receipt { $0.applicationVersion = String(repeating: "1", count: length) })
    #expect(verifier.refusal(of: data) == (length > 4096 ? .tooLarge : nil))
  }

  @Test func namesACallersSlips() {
    let jws = Signed(transaction(), signer: signer).jws
    func reason(_ work: () throws -> Any) -> String { "\(Result(catching: work))" }
    for text in [jws + "\n", "\"\(jws)\""] {
      #expect(
        reason { try verifier.verify(TransactionInfo.self, jws: text) }.contains("white space"))
    }
    #expect(reason { try verifier.verify(receipt: Data()) }.contains("empty"))
    #expect(reason { try verifier.verify(receipt: Data(jws.utf8)) }.contains("looks like a JWS"))
  }
}
