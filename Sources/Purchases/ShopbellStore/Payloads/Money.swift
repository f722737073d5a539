import Foundation

/// An exact amount, in thousandths of a currency unit as the store counts it.
///
/// The currency travels beside the amount, as it does on the wire.
public struct Money: Sendable, Hashable, Comparable, AdditiveArithmetic {
  /// The amount: 4,990 for 4.99.
  public var thousandths: Int64

  /// Makes an amount from thousandths of a unit, whatever the currency.
  public init(thousandths: Int64) { self.thousandths = thousandths }

  /// Reads a plain amount such as `4.99`: no sign, no grouping and at most three decimals.
  public init?(parsing text: String) {
    let parts = text.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
    let decimals = parts.count == 2 ? parts[1].count : 0
    let digits = parts.joined()
    guard parts.count <= 2, decimals <= 3, !parts.contains(where: \.isEmpty),
      digits.allSatisfy({ (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }),
      let thousandths = Int64(
        String(decoding: digits, as: UTF8.self) + String(repeating: "0", count: 3 - decimals))
    else { return nil }
    self.thousandths = thousandths
  }

  /// The amount in whole units.
  public var decimal: Decimal { Decimal(thousandths) / 1000 }

  /// No money.
  public static let zero: Money = Money(thousandths: 0)

  /// Adds two amounts of one currency.
  public static func + (left: Money, right: Money) -> Money {
    Money(thousandths: left.thousandths + right.thousandths)
  }

  /// Subtracts two amounts of one currency.
  public static func - (left: Money, right: Money) -> Money {
    Money(thousandths: left.thousandths - right.thousandths)
  }

  /// Orders two amounts of one currency.
  public static func < (left: Money, right: Money) -> Bool { left.thousandths < right.thousandths }
}

extension Money: ExpressibleByStringLiteral {
  /// Reads a literal such as `"4.99"`.
  ///
  /// A malformed literal traps, so use ``init(parsing:)`` for text that comes from outside.
  public init(stringLiteral text: String) {
    guard let amount = Money(parsing: text) else {
      preconditionFailure("\"\(text)\" is not an amount such as \"4.99\"")
    }
    self = amount
  }
}

extension Money: CustomStringConvertible {
  /// The amount with two decimals, or three when it needs them.
  public var description: String {
    let (units, fraction) = thousandths.magnitude.quotientAndRemainder(dividingBy: 1000)
    let decimals = String(1000 + fraction).dropFirst().dropLast(fraction % 10 == 0 ? 1 : 0)
    return "\(thousandths < 0 ? "-" : "")\(units).\(decimals)"
  }
}

extension Money: Codable {
  /// Reads an integer of thousandths.
  public init(from decoder: any Decoder) throws {
    thousandths = try decoder.singleValueContainer().decode(Int64.self)
  }

  /// Writes an integer of thousandths.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(thousandths)
  }
}
