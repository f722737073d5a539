import Foundation

/// A value with one form in the store's JSON, whatever the coder's settings.
protocol WireValue: Sendable, Equatable {
  static func read(_ key: WireKey, from reader: WireReader) throws -> Self
  func write(_ key: WireKey, to writer: inout WireWriter) throws

  init?(plain: PlainJSON.Scalar)
  var plain: PlainJSON.Scalar? { get }
}

extension WireValue where Self: Codable {
  static func read(_ key: WireKey, from reader: WireReader) throws -> Self {
    try reader.decode(Self.self, forKey: key)
  }

  func write(_ key: WireKey, to writer: inout WireWriter) throws {
    try writer.encode(self, forKey: key)
  }
}

extension Bool: WireValue {}
extension Int: WireValue {}
extension Int64: WireValue {}
extension Data: WireValue {}
extension String: WireValue {}
extension Array: WireValue where Element: WireValue & Codable {}

extension Optional: WireValue where Wrapped: WireValue {
  static func read(_ key: WireKey, from reader: WireReader) throws -> Self {
    guard try reader.hasValue(for: key) else { return nil }
    // The Server API spells an account token that is not set as an empty string.
    if Wrapped.self == UUID.self, try String.read(key, from: reader).isEmpty { return nil }
    return try Wrapped.read(key, from: reader)
  }

  func write(_ key: WireKey, to writer: inout WireWriter) throws {
    try self?.write(key, to: &writer)
  }
}

extension UUID: WireValue {
  func write(_ key: WireKey, to writer: inout WireWriter) throws {
    try writer.encode(uuidString.lowercased(), forKey: key)
  }
}

extension Date: WireValue {
  static func read(_ key: WireKey, from reader: WireReader) throws -> Date {
    Date(wireMilliseconds: try reader.decode(Double.self, forKey: key))
  }

  func write(_ key: WireKey, to writer: inout WireWriter) throws {
    try writer.encode(wireMilliseconds, forKey: key)
  }

  package init(wireMilliseconds: Double) {
    self.init(timeIntervalSince1970: wireMilliseconds / 1000)
  }

  /// Unix milliseconds, clamped to what a JSON number holds exactly so that no date can trap.
  package var wireMilliseconds: Int64 {
    let limit = 0x1p53
    return Int64(Double.maximum(-limit, .minimum(limit, (timeIntervalSince1970 * 1000).rounded())))
  }
}
