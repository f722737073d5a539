import Foundation

/// A value with one form in the store's JSON, whatever the coder's settings.
protocol WireValue: Sendable, Equatable {
  static func read(_ key: WireKey, from reader: WireReader) throws -> Self
  func write(_ key: WireKey, to writer: inout WireWriter) throws

  /// Its form in `PlainJSON`. A value that has none sends its record to Foundation's coders.
  init?(plain: PlainJSON.Scalar)
  var plain: PlainJSON.Scalar? { get }
}

extension WireValue {
  init?(plain: PlainJSON.Scalar) { return nil }
  var plain: PlainJSON.Scalar? { nil }

  static func read(_ scalar: PlainJSON.Scalar) throws -> Self {
    guard let value = Self(plain: scalar) else { throw PlainJSON.NotPlain() }
    return value
  }
}

extension WireValue where Self: Codable {
  static func read(_ key: WireKey, from reader: WireReader) throws -> Self {
    try reader.decode(Self.self, forKey: key)
  }

  func write(_ key: WireKey, to writer: inout WireWriter) throws {
    try writer.encode(self, forKey: key)
  }
}

extension WireValue where Self: RawRepresentable, RawValue: WireValue {
  init?(plain: PlainJSON.Scalar) {
    guard let rawValue = RawValue(plain: plain) else { return nil }
    self.init(rawValue: rawValue)
  }

  var plain: PlainJSON.Scalar? { rawValue.plain }
}

extension WireValue where Self: FixedWidthInteger & SignedInteger {
  init?(plain: PlainJSON.Scalar) {
    guard case .integer(let number) = plain else { return nil }
    self.init(exactly: number)
  }

  var plain: PlainJSON.Scalar? { .integer(Int64(self)) }
}

extension Int: WireValue {}
extension Int64: WireValue {}
extension Data: WireValue {}
extension Array: WireValue where Element: WireValue & Codable {}

extension String: WireValue {
  init?(plain: PlainJSON.Scalar) {
    guard case .text(let text) = plain else { return nil }
    self = text
  }

  var plain: PlainJSON.Scalar? { .text(self) }
}

extension Bool: WireValue {
  init?(plain: PlainJSON.Scalar) {
    guard case .flag(let flag) = plain else { return nil }
    self = flag
  }

  var plain: PlainJSON.Scalar? { .flag(self) }
}

extension Money: WireValue {
  init?(plain: PlainJSON.Scalar) {
    guard case .integer(let thousandths) = plain else { return nil }
    self.init(thousandths: thousandths)
  }

  var plain: PlainJSON.Scalar? { .integer(thousandths) }
}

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

  init?(plain: PlainJSON.Scalar) {
    guard let value = Wrapped(plain: plain) else { return nil }
    self = .some(value)
  }

  var plain: PlainJSON.Scalar? { if let value = self { value.plain } else { .null } }
}

extension UUID: WireValue {
  func write(_ key: WireKey, to writer: inout WireWriter) throws {
    try writer.encode(uuidString.lowercased(), forKey: key)
  }

  init?(plain: PlainJSON.Scalar) {
    guard case .text(let text) = plain else { return nil }
    self.init(uuidString: text)
  }

  var plain: PlainJSON.Scalar? { .text(uuidString.lowercased()) }
}

extension Date: WireValue {
  static func read(_ key: WireKey, from reader: WireReader) throws -> Date {
    Date(wireMilliseconds: try reader.decode(Double.self, forKey: key))
  }

  func write(_ key: WireKey, to writer: inout WireWriter) throws {
    try writer.encode(wireMilliseconds, forKey: key)
  }

  init?(plain: PlainJSON.Scalar) {
    guard case .integer(let milliseconds) = plain else { return nil }
    self.init(wireMilliseconds: Double(milliseconds))
  }

  var plain: PlainJSON.Scalar? { .integer(wireMilliseconds) }

  package init(wireMilliseconds: Double) {
    self.init(timeIntervalSince1970: wireMilliseconds / 1000)
  }

  /// Unix milliseconds, clamped to what a JSON number holds exactly so that no date can trap.
  package var wireMilliseconds: Int64 {
    let limit = 0x1p53
    return Int64(Double.maximum(-limit, .minimum(limit, (timeIntervalSince1970 * 1000).rounded())))
  }
}
