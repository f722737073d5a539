import Foundation

extension Date {
  /// The date in UTC, to the second: `2027-01-31T10:00:00Z`.
  package var iso8601Text: String {
    let date = CivilDate(self)
    let seconds = Int(clampingFloorOf: timeIntervalSince1970 - date.midnight.timeIntervalSince1970)
    return "\(pad(date.year, to: 4))-\(pad(date.month))-\(pad(date.day))"
      + "T\(pad(seconds / 3600)):\(pad(seconds / 60 % 60)):\(pad(seconds % 60))Z"
  }

  /// Reads `2027-01-31`, `2027-01-31T10:00:00Z` or `2027-01-31 11:00:00.5+01:00`.
  ///
  /// Seconds are optional, and no offset means UTC. A date that does not exist gives nil.
  package init?(iso8601Text text: String) {
    var scanner = DateScanner(rest: text.utf8[...])
    guard let day = scanner.day() else { return nil }
    self = day.midnight
    if scanner.rest.isEmpty { return }
    guard scanner.skip(oneOf: "Tt "), let time = scanner.time(), let offset = scanner.offset(),
      scanner.rest.isEmpty
    else { return nil }
    self += time - offset
  }
}

private func pad(_ number: Int, to width: Int = 2) -> String {
  let digits = String(number.magnitude)
  return (number < 0 ? "-" : "") + String(repeating: "0", count: max(0, width - digits.count))
    + digits
}

private struct DateScanner {
  var rest: String.UTF8View.SubSequence

  mutating func day() -> CivilDate? {
    guard let year = number(digits: 4, below: 10_000), skip(oneOf: "-"),
      let month = number(below: 13), skip(oneOf: "-"), let day = number(below: 32)
    else { return nil }
    return CivilDate(year: year, month: month, day: day)
  }

  mutating func time() -> TimeInterval? {
    guard let hour = number(below: 24), skip(oneOf: ":"), let minute = number(below: 60)
    else { return nil }
    let time = TimeInterval(hour * 3600 + minute * 60)
    guard skip(oneOf: ":") else { return time }
    guard let second = number(below: 60) else { return nil }
    guard skip(oneOf: ".,") else { return time + TimeInterval(second) }

    let fraction = rest.prefix(while: Self.isDigit)
    guard !fraction.isEmpty else { return nil }
    rest.removeFirst(fraction.count)
    return TimeInterval("\(second)." + String(decoding: fraction, as: UTF8.self)).map { time + $0 }
  }

  mutating func offset() -> TimeInterval? {
    if rest.isEmpty || skip(oneOf: "Zz") { return 0 }
    let sign = rest.first == UInt8(ascii: "-") ? -1 : 1
    guard skip(oneOf: "+-"), let hours = number(below: 24),
      let minutes = skip(oneOf: ":") || !rest.isEmpty ? number(below: 60) : 0
    else { return nil }
    return TimeInterval(sign * (hours * 3600 + minutes * 60))
  }

  mutating func skip(oneOf characters: String) -> Bool {
    guard let next = rest.first, characters.utf8.contains(next) else { return false }
    rest.removeFirst()
    return true
  }

  private mutating func number(digits count: Int = 2, below limit: Int) -> Int? {
    let digits = rest.prefix(count)
    guard digits.count == count, digits.allSatisfy(Self.isDigit) else { return nil }
    rest.removeFirst(count)
    let number = digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
    return number < limit ? number : nil
  }

  private static func isDigit(_ byte: UInt8) -> Bool {
    (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte)
  }
}
