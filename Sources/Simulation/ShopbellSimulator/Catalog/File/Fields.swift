import Foundation
import ShopbellStore
import TextKit

/// One JSON object of a `.storekit` file, which knows where it is so that errors can say.
///
/// Null counts as absent. A number or a Boolean in quotes, or an id without, reads as meant.
struct Fields {
  /// Ten megabytes hold millions of empty objects, which would take a gigabyte to keep.
  private static let listLimit: Int = 100_000

  let notices: CatalogNotices
  private var values: KeyedDecodingContainer<WireKey>
  private var product: String?
  private var path: String = ""

  init(_ decoder: any Decoder, notices: CatalogNotices) throws {
    values = try decoder.container(keyedBy: WireKey.self)
    self.notices = notices
  }

  /// The same object, with errors told from the product instead of from the top of the file.
  func describing(product id: String) -> Fields {
    var fields = self
    (fields.product, fields.path) = (id, "")
    return fields
  }

  func has(_ key: String) -> Bool {
    values.contains(WireKey(key)) && (try? values.decodeNil(forKey: WireKey(key))) == false
  }

  /// A string as it stands, or the spelling of a number or a Boolean.
  func text(_ key: String) throws -> String? {
    guard has(key) else { return nil }
    do {
      return try values.decode(String.self, forKey: WireKey(key))
    } catch DecodingError.typeMismatch {
      if let number = try? values.decode(Decimal.self, forKey: WireKey(key)) { return "\(number)" }
      if let flag = try? values.decode(Bool.self, forKey: WireKey(key)) { return "\(flag)" }
      throw error(key, "is not a valid text or number")
    } catch {
      throw self.error(
        key, "is not JSON: the text holds a raw line break or a bad escape", code: .malformed)
    }
  }

  /// Text without the space around it, or nil if that leaves nothing.
  func word(_ key: String) throws -> String? {
    let word = try text(key)?.trimmingCharacters(in: .whitespacesAndNewlines)
    return word?.isEmpty == false ? word : nil
  }

  func integer(_ key: String) throws -> Int? {
    guard let word = try word(key) else { return nil }
    guard let number = Int(word) ?? Double(word).flatMap(Int.init(exactly:)) else {
      throw error(key, "\(word.quoted) is not a whole number")
    }
    return number
  }

  func flag(_ key: String) throws -> Bool? {
    if let flag = try? values.decodeIfPresent(Bool.self, forKey: WireKey(key)) { return flag }
    return try choice(
      key, from: ["true": true, "false": false, "yes": true, "no": false, "1": true, "0": false])
  }

  /// The value that a word stands for, whatever its case.
  func choice<Value>(_ key: String, from choices: KeyValuePairs<String, Value>) throws -> Value? {
    guard let word = try word(key) else { return nil }
    if let match = choices.first(where: { $0.key.lowercased() == word.lowercased() }) {
      return match.value
    }
    throw error(
      key, "unknown value \(word.quoted); use one of \(choices.map(\.key).joined(separator: ", "))")
  }

  func words(_ key: String) throws -> [String]? {
    guard has(key) else { return nil }
    let list = try? values.decode([String].self, forKey: WireKey(key))
    return try list?.map { $0.trimmingCharacters(in: .whitespacesAndNewlines) }
      ?? word(key).map { [$0] }
  }

  func object(_ key: String) throws -> Fields? {
    guard has(key) else { return nil }
    return try child(
      try? values.nestedContainer(keyedBy: WireKey.self, forKey: WireKey(key)), at: key)
  }

  func objects(_ key: String) throws -> [Fields] {
    guard has(key) else { return [] }
    guard var list = try? values.nestedUnkeyedContainer(forKey: WireKey(key)) else {
      throw error(key, "should be a list, in [ ]")
    }
    guard list.count ?? 0 <= Self.listLimit else {
      throw error(key, "has more than the limit of \(Self.listLimit) entries", code: .tooLarge)
    }
    var objects: [Fields] = []
    while !list.isAtEnd {
      let place = "\(key)[\(list.currentIndex)]"
      if try list.decodeNil() { continue }
      objects.append(try child(try? list.nestedContainer(keyedBy: WireKey.self), at: place))
    }
    return objects
  }

  func error(_ key: String, _ reason: String, code: CatalogError.Code = .invalidValue)
    -> CatalogError
  {
    CatalogError(code: code, product: product, key: path + key, reason: reason)
  }

  /// The error for a required key, which points out a misspelling of it.
  func missing(_ key: String) -> CatalogError {
    if values.contains(WireKey(key)) { return error(key, "is empty", code: .missingValue) }
    let slip = nearest(to: key, in: values.allKeys.map(\.stringValue).sorted())
    return error(
      key, "is missing" + (slip.map { "; is \($0.quoted) meant to be it?" } ?? ""),
      code: .missingValue)
  }

  func note(_ key: String, _ remark: String) { notices.note(error(key, remark).description) }

  private func child(_ values: KeyedDecodingContainer<WireKey>?, at key: String) throws -> Fields {
    guard let values else { throw error(key, "should be an object, in { }") }
    var child = self
    (child.values, child.path) = (values, "\(path)\(key).")
    return child
  }
}
