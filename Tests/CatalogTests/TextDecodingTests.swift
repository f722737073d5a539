import Foundation
import Testing
import TextKit

struct TextDecodingTests {
  /// The bytes are what `iconv` makes of `aé`.
  @Test(
    arguments: [
      ([0xEF, 0xBB, 0xBF], [0x61, 0xC3, 0xA9]), ([0xFF, 0xFE], [0x61, 0, 0xE9, 0]),
      ([0xFE, 0xFF], [0, 0x61, 0, 0xE9]), ([0xFF, 0xFE, 0, 0], [0x61, 0, 0, 0, 0xE9, 0, 0, 0]),
      ([0, 0, 0xFE, 0xFF], [0, 0, 0, 0x61, 0, 0, 0, 0xE9]),
    ] as [([UInt8], [UInt8])])
  func readsWithOrWithoutAMarkButNotCutShort(mark: [UInt8], bytes: [UInt8]) {
    #expect(String(decodingTextFile: Data(bytes)) == "aé")
    #expect(String(decodingTextFile: Data(mark + bytes)) == "aé")
    #expect(String(decodingTextFile: Data(mark + bytes.dropLast())) == nil)
  }
}
