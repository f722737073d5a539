import Foundation

// Each value's form in `PlainJSON`. One that has none sends its record to Foundation's coders.

extension WireValue {
  init?(plain: PlainJSON.Scalar) { return nil }
  var plain: PlainJSON.Scalar? { nil }

  static func read(_ scalar: PlainJSON.Scalar) throws -> Self {
    guard let value = Self(plain: scalar) else { throw PlainJSON.NotPlain() }
    return value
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

extension Optional where Wrapped: WireValue {
  init?(plain: PlainJSON.Scalar) {
    guard let value = Wrapped(plain: plain) else { return nil }
    self = .some(value)
  }

  var plain: PlainJSON.Scalar? { if let value = self { value.plain } else { .null } }
}

extension String {
  init?(plain: PlainJSON.Scalar) {
    guard case .text(let text) = plain else { return nil }
    self = text
  }

  var plain: PlainJSON.Scalar? { .text(self) }
}

extension Bool {
  init?(plain: PlainJSON.Scalar) {
    guard case .flag(let flag) = plain else { return nil }
    self = flag
  }

  var plain: PlainJSON.Scalar? { .flag(self) }
}

extension UUID {
  init?(plain: PlainJSON.Scalar) {
    guard case .text(let text) = plain else { return nil }
    self.init(uuidString: text)
  }

  var plain: PlainJSON.Scalar? { .text(uuidString.lowercased()) }
}

extension Date {
  init?(plain: PlainJSON.Scalar) {
    guard case .integer(let milliseconds) = plain else { return nil }
    self.init(wireMilliseconds: Double(milliseconds))
  }

  var plain: PlainJSON.Scalar? { .integer(wireMilliseconds) }
}

extension Money {
  init?(plain: PlainJSON.Scalar) {
    guard case .integer(let thousandths) = plain else { return nil }
    self.init(thousandths: thousandths)
  }

  var plain: PlainJSON.Scalar? { .integer(thousandths) }
}
