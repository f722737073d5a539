import Foundation
import ShopbellStore

/// One set of numbered attributes: the whole payload, or one purchase in it.
///
/// Apple writes an empty string for a value that is not set, and so that reads as nil.
struct ReceiptAttributes {
  private var values: [(field: ReceiptField, bytes: ArraySlice<UInt8>)] = []
  private(set) var purchases: [ArraySlice<UInt8>] = []

  init(_ bytes: ArraySlice<UInt8>) throws(VerificationFailure) {
    var outer = BERReader(bytes)
    var set = try outer.enterLast(.set)
    values.reserveCapacity(16)
    while !set.isAtEnd {
      var attribute = try set.enter(.sequence)
      guard let field = ReceiptField(rawValue: try attribute.readInteger()) else { continue }
      _ = try attribute.read(.integer)  // The attribute's version.
      let value = try attribute.readOctets()
      if field == .purchase {
        purchases.append(value)
      } else if self[field] == nil {
        values.append((field, value))
      } else {
        throw BERReader.damaged("it has \(field) twice")
      }
    }
  }

  subscript(field: ReceiptField) -> ArraySlice<UInt8>? {
    values.first { $0.field == field }?.bytes
  }

  func integer(_ field: ReceiptField) throws(VerificationFailure) -> Int64? {
    guard var reader = reader(field) else { return nil }
    return try reader.readInteger()
  }

  func text(_ field: ReceiptField) throws(VerificationFailure) -> String? {
    try characters(field).map { String(decoding: $0, as: UTF8.self) }
  }

  func date(_ field: ReceiptField) throws(VerificationFailure) -> Date? {
    guard let characters = try characters(field) else { return nil }
    guard let date = Date(receiptText: characters) else {
      let text = VerificationFailure.quote(String(decoding: characters, as: UTF8.self))
      throw BERReader.damaged("its \(field), \(text), is not a date")
    }
    return date
  }

  func requiredText(_ field: ReceiptField) throws(VerificationFailure) -> String {
    guard let text = try text(field) else { throw BERReader.damaged("it lacks \(field)") }
    return text
  }

  func requiredDate(_ field: ReceiptField) throws(VerificationFailure) -> Date {
    guard let date = try date(field) else { throw BERReader.damaged("it lacks \(field)") }
    return date
  }

  private func characters(_ field: ReceiptField) throws(VerificationFailure) -> ArraySlice<UInt8>? {
    guard var reader = reader(field) else { return nil }
    let bytes = try reader.read(reader.isNext(.ia5String) ? .ia5String : .utf8String)
    guard bytes.count <= InputLimits.receiptText else {
      throw VerificationFailure(
        .tooLarge, "the receipt's \(field) is over \(InputLimits.receiptText) bytes long")
    }
    return bytes.isEmpty ? nil : bytes
  }

  private func reader(_ field: ReceiptField) -> BERReader? {
    self[field].flatMap { $0.isEmpty ? nil : BERReader($0) }
  }
}
