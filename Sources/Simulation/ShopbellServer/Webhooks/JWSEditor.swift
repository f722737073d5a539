import Foundation
import ShopbellReceipts
import ShopbellStore

/// Changes the JSON of a JWS, and of each JWS within it, and signs them all again.
package struct JWSEditor {
  package typealias Members = [String: JSONValue]

  /// Sees each JSON object, at any depth.
  private let edit: (inout Members) -> Void
  private let sign: (_ json: Data, _ isInner: Bool) throws -> String

  package init(
    edit: @escaping (inout Members) -> Void,
    sign: @escaping (_ json: Data, _ isInner: Bool) throws -> String
  ) {
    (self.edit, self.sign) = (edit, sign)
  }

  package func edited(_ jws: String, isInner: Bool = false) throws -> String {
    let payload = try PayloadJSON.decode(
      Members.self, from: CompactJWS(jws).payload(), named: "the payload")
    return try sign(PayloadJSON.encode(edited(payload)), isInner)
  }

  private func edited(_ members: Members) throws -> Members {
    var result = members
    for (name, value) in members {
      switch value {
      case .object(let inner): result[name] = .object(try edited(inner))
      case .string(let jws) where name.hasPrefix("signed"):
        result[name] = .string(try edited(jws, isInner: true))
      default: break
      }
    }
    edit(&result)
    return result
  }
}
