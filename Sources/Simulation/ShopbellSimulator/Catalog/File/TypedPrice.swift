import Foundation
import ShopbellStore

/// A price as a person typed it: `4.99`, `4,99`, `1,299.00`, `1 299,00` or `$4.99`.
struct TypedPrice {
  /// Why the text is not a price. The reason follows the text in a message.
  struct Problem: Error {
    var reason: String = "is not a price; write a plain number such as 4.99"
  }

  let amount: Money
  /// How the text was read, if its author may have meant something else.
  let doubt: String?

  init(_ text: String) throws(Problem) {
    guard text.utf8.count <= 64 else { throw Problem() }
    let number = text.trimmingCharacters(in: Self.currencySigns)
    guard number.first != "-" else { throw Problem(reason: "is negative") }

    let (whole, fraction) = try Self.split(number)
    guard Self.isDigits(whole + fraction) else { throw Problem() }
    amount = try Self.amount(whole: whole, fraction: fraction)

    if Self.mayBeGrouped(number) {
      doubt =
        "a decimal, as Xcode reads it; if the point marks thousands, write \(whole)\(fraction)"
    } else if number != text {
      doubt = "\(amount.decimal) in the storefront's currency"
    } else {
      doubt = nil
    }
  }

  private static let currencySigns: CharacterSet = CharacterSet(charactersIn: "$€£¥￥₹₩₽₺₫₪₱฿₦₸")
    .union(.whitespaces)

  /// The digits before and after the decimal mark.
  private static func split(_ number: String) throws(Problem) -> (String, String) {
    // The last point or comma is the decimal mark, unless it repeats as in 1,000,000.
    guard let mark = number.lastIndex(where: ".,".contains), !number[..<mark].contains(number[mark])
    else { return (try ungrouped(number[...]), "") }

    let (whole, fraction) = (number[..<mark], number[mark...].dropFirst())
    if number[mark] == ",", mayBeGrouped(number) {
      throw Problem(reason: "is ambiguous; write \(whole)\(fraction) or \(whole).\(fraction)")
    }
    return (try ungrouped(whole), String(fraction))
  }

  /// Drops thousands marks, which must all be alike and stand where thousands do.
  private static func ungrouped(_ whole: Substring) throws(Problem) -> String {
    guard let mark = whole.first(where: { ".,'’".contains($0) || $0.isWhitespace })
    else { return String(whole) }
    let groups = whole.split(separator: mark, omittingEmptySubsequences: false)
    // India groups by two above the first thousand.
    guard (1...3).contains(groups[0].count), groups.last?.count == 3,
      groups.dropFirst().allSatisfy({ (2...3).contains($0.count) })
    else { throw Problem() }
    return groups.joined()
  }

  /// Whether the only mark could as well be a thousands mark, as in 1,299.
  private static func mayBeGrouped(_ number: String) -> Bool {
    let parts = number.split(omittingEmptySubsequences: false, whereSeparator: ".,".contains)
    return parts.count == 2 && (1...3).contains(parts[0].count) && parts[1].count == 3
      && number.first != "0" && isDigits(parts.joined())
  }

  private static func amount(whole: String, fraction: String) throws(Problem) -> Money {
    guard let units = Int64("0" + whole), units < 1_000_000_000 else {
      throw Problem(reason: "is too large; a price must be under a billion")
    }
    // A tool that kept the price in a float writes 4.9900000000000002 or 9.9899999999999984.
    let digits = fraction.padding(toLength: 9, withPad: "0", startingAt: 0)
    let billionths = (Int64(digits) ?? 0) + (fraction.count > 9 && digits.last == "9" ? 1 : 0)
    guard billionths.isMultiple(of: 1_000_000) else {
      throw Problem(reason: "has more than three decimals")
    }
    return Money(thousandths: units * 1000 + billionths / 1_000_000)
  }

  private static func isDigits(_ text: String) -> Bool {
    !text.isEmpty && text.allSatisfy { $0.isASCII && $0.isNumber }
  }
}
