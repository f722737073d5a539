import Foundation
import ShopbellStore
import Testing

struct Base64URLTests {
  /// The vectors of RFC 4648, and bytes that need the two URL-safe characters.
  @Test(arguments: [
    ([], ""), (Array("f".utf8), "Zg"), (Array("fo".utf8), "Zm8"), (Array("foo".utf8), "Zm9v"),
    (Array("foobar".utf8), "Zm9vYmFy"), ([0xFB, 0xFF, 0xBF, 0xFF], "-_-__w"),
  ])
  func readsAndWrites(bytes: [UInt8], text: String) {
    #expect(Base64URL.encode(Data(bytes)) == text)
    #expect(Base64URL.decode(ArraySlice(text.utf8)) == Data(bytes))
  }

  @Test(arguments: [
    "Zh", "Zm9", "Z", "Zg==", "Zg=", "Zm9v====", "Zg==Zm9v", "+/+/", "Zm 9v", "Zg\n",
  ])
  func refusesEveryOtherSpelling(text: String) {
    #expect(Base64URL.decode(ArraySlice(text.utf8)) == nil)
  }
}
