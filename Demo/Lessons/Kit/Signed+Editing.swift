import Foundation
import ShopbellStore

extension Signed {
  /// What a cheat would send: the same header and signature around edited JSON.
  public func replacing(_ old: String, with new: String) throws -> Signed {
    // A JWS is header.payload.signature, each in base64 with a URL's alphabet and no padding.
    var parts = jws.components(separatedBy: ".")
    let padding = String(repeating: "=", count: (4 - parts[1].count % 4) % 4)
    let base64 = parts[1].replacing("-", with: "+").replacing("_", with: "/") + padding
    let json = String(decoding: Data(base64Encoded: base64) ?? Data(), as: UTF8.self)
    parts[1] = Data(json.replacing(old, with: new).utf8).base64EncodedString()
      .replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    return try Signed(jws: parts.joined(separator: "."))
  }
}
