import Foundation
import ShopbellStore

extension Date {
  private static let usualLayout: [UInt8] = Array("0000-00-00T00:00:00Z".utf8)

  /// Reads `2020-09-27T12:07:19`, any fraction, and then `Z`, `+0100` or `+01:00`.
  init?(receiptText text: ArraySlice<UInt8>) {
    if let date = Date(inUsualLayout: text) {
      self = date
    } else {
      guard text.dropFirst(19).contains(where: "Z+-".utf8.contains) else { return nil }
      self.init(iso8601Text: String(decoding: text, as: UTF8.self))
    }
  }

  /// The date as a receipt holds it, which is only in the years that have four digits.
  var utcText: String {
    let earliest = Date.distantPast.timeIntervalSince1970
    let seconds = Double.maximum(earliest, .minimum(253_402_300_799, timeIntervalSince1970))
    return Date(timeIntervalSince1970: seconds).iso8601Text
  }

  /// A shortcut for the spelling that Apple writes. `ISO8601FormatStyle` takes 0.7 µs before any
  /// guard, and a purchase has three dates, so with it a long receipt takes over 40% longer.
  private init?(inUsualLayout text: ArraySlice<UInt8>) {
    let zero = UInt8(ascii: "0")
    guard text.elementsEqual(Self.usualLayout, by: { $1 == zero ? $0 &- zero < 10 : $0 == $1 })
    else { return nil }
    func pair(at offset: Int) -> Int32 {
      let index = text.startIndex + offset
      return Int32(text[index] - zero) * 10 + Int32(text[index + 1] - zero)
    }
    var time = tm()
    time.tm_year = pair(at: 0) * 100 + pair(at: 2) - 1900
    (time.tm_mon, time.tm_mday) = (pair(at: 5) - 1, pair(at: 8))
    (time.tm_hour, time.tm_min, time.tm_sec) = (pair(at: 11), pair(at: 14), pair(at: 17))
    let written = (time.tm_mon, time.tm_mday, time.tm_hour, time.tm_min)
    let seconds = timegm(&time)
    // `timegm` carries a field that is out of range into the next. Early years are left to
    // Foundation, whose calendar is Julian before 1583, and Darwin's `timegm` fails before 1900.
    guard written == (time.tm_mon, time.tm_mday, time.tm_hour, time.tm_min),
      time.tm_year + 1900 >= 1970
    else { return nil }
    self.init(timeIntervalSince1970: TimeInterval(seconds))
  }
}
