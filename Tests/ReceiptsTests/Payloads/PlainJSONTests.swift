import Foundation
import TestSupport
import Testing

@testable import ShopbellStore

/// The shortcut for plain JSON must give what Foundation's coders give, or nothing.
struct PlainJSONTests {
  let info = transaction {
    ($0.appAccountToken, $0.isUpgraded, $0.offerType) = (
      UUID(uuidString: "7e3fb20b-4cdb-47cc-936d-99d65f608138"), true, .code
    )
  }

  @Test func handlesWhatTheStoreWrites() throws {
    let foundations = try JSONEncoder().encode(info)
    #expect(try TransactionInfo(plainJSON: foundations) == info)
    #expect(try json(info.plainJSON()) == json(foundations))
    #expect(try json(renewal().plainJSON()) == json(JSONEncoder().encode(renewal())))
  }

  @Test(arguments: ["a\"b", "a\\b", "line\n", "münzen", "\u{0}", #"","price":"0"#])
  func leavesEscapesToFoundation(productId: String) throws {
    let info = transaction { $0.productId = productId }
    #expect(try JSONDecoder().decode(TransactionInfo.self, from: PayloadJSON.encode(info)) == info)
    #expect(try PayloadJSON.decode(TransactionInfo.self, from: JSONEncoder().encode(info)) == info)
  }

  @Test func agreesWithFoundationOnChangedJSON() throws {
    let original = try info.plainJSON()
    var random = SplitMix64(seed: 4)
    let repeated = Data(#"{"productId":"other","#.utf8) + original.dropFirst()
    let accepted = ([repeated] + (0..<4000).map { _ in original.mutated(using: &random) }).count {
      data in
      guard let ours = try? TransactionInfo(plainJSON: data) else { return false }
      #expect(ours == (try? JSONDecoder().decode(TransactionInfo.self, from: data)))
      return true
    }
    #expect(accepted > 200)
  }
}
