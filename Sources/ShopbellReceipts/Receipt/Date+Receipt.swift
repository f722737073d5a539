import Foundation
import ShopbellStore

extension Date {
  /// Reads `2020-09-27T12:07:19`, any fraction, and then `Z`, `+0100` or `+01:00`.
  ///
  /// No one formatter of Foundation's takes all of these, and they are slow.
  init?(receiptText: ArraySlice<UInt8>) {
    var text = DateScanner(rest: receiptText)
    guard let year = text.number(4, in: 0...9999), text.skip("-"),
      let month = text.number(2, in: 1...12), text.skip("-"),
      let day = text.number(2, in: 1...31), text.skip("T"),
      let hour = text.number(2, in: 0...23), text.skip(":"),
      let minute = text.number(2, in: 0...59), text.skip(":"),
      let second = text.number(2, in: 0...60),
      let fraction = text.fraction(), let offset = text.offset(), text.rest.isEmpty,
      let date = CivilDate(year: Int(year), month: Int(month), day: Int(day))
    else { return nil }
    let seconds = TimeInterval(hour * 3600 + minute * 60 + second - offset)
    self.init(timeIntervalSince1970: date.midnight.timeIntervalSince1970 + seconds + fraction)
  }

  /// The date as a receipt holds it, which is only in the years that have four digits.
  var utcText: String {
    let seconds = Double.maximum(-62_135_596_800, .minimum(253_402_300_799, timeIntervalSince1970))
    return Date(timeIntervalSince1970: seconds).iso8601Text
  }
}

private struct DateScanner {
  var rest: ArraySlice<UInt8>

  mutating func skip(_ character: Unicode.Scalar) -> Bool {
    guard rest.first == UInt8(ascii: character) else { return false }
    rest = rest.dropFirst()
    return true
  }

  mutating func number(_ width: Int, in range: ClosedRange<Int32>) -> Int32? {
    var value: Int32 = 0
    for _ in 0..<width {
      guard let digit = digit() else { return nil }
      value = value * 10 + digit
    }
    return range.contains(value) ? value : nil
  }

  mutating func fraction() -> TimeInterval? {
    guard skip(".") else { return 0 }
    var (fraction, weight) = (0.0, 1.0)
    while let digit = digit() {
      weight /= 10
      fraction += weight * Double(digit)
    }
    return weight < 1 ? fraction : nil
  }

  /// Seconds ahead of UTC.
  mutating func offset() -> Int32? {
    if skip("Z") { return 0 }
    let isBehind = skip("-")
    guard isBehind || skip("+"), let hours = number(2, in: 0...23) else { return nil }
    _ = skip(":")
    return number(2, in: 0...59).map { (hours * 3600 + $0 * 60) * (isBehind ? -1 : 1) }
  }

  private mutating func digit() -> Int32? {
    guard let byte = rest.first, (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) else {
      return nil
    }
    rest = rest.dropFirst()
    return Int32(byte - UInt8(ascii: "0"))
  }
}
