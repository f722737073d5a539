import Foundation

extension Date {
  private static let iso8601Style: ISO8601FormatStyle = ISO8601FormatStyle()

  /// The date in UTC, to the second: `2027-01-31T10:00:00Z`.
  package var iso8601Text: String { Self.iso8601Style.format(self) }

  /// Reads `2027-01-31`, `2027-01-31T10:00:00Z` or `2027-01-31 11:00:00.5+01:00`.
  ///
  /// Seconds are optional, and no offset means UTC. A date that does not exist gives nil.
  package init?(iso8601Text text: String) {
    guard text.utf8.allSatisfy(Unicode.ASCII.isASCII) else { return nil }
    // Foundation's style reads one spelling, so the optional parts are taken off first.
    let rest = text.count == 10 ? "T00:00" : text.dropFirst(10)
    let time = rest.dropFirst().prefix { !"Zz+-".contains($0) }
    guard let separator = rest.first, "Tt ".contains(separator),
      let minute = Date(day: text.prefix(10), minute: time.prefix(5)),
      let seconds = Self.seconds(in: time.dropFirst(5)),
      let offset = Self.offset(in: rest[time.endIndex...])
    else { return nil }
    self = minute + (seconds - offset)
  }

  /// Foundation reads 30 February as 2 March and ignores trailing text. Neither prints back.
  private init?(day: Substring, minute: Substring) {
    let text = "\(day)T\(minute):00Z"
    guard let date = try? Self.iso8601Style.parse(text), date.iso8601Text == text else {
      return nil
    }
    self = date
  }

  /// Reads nothing, `:19`, `:19.5` or `:19,5`. A leap second is 60.
  private static func seconds(in text: Substring) -> TimeInterval? {
    if text.isEmpty { return 0 }
    let parts = text.dropFirst().split(omittingEmptySubsequences: false) { ".,".contains($0) }
    guard text.first == ":", parts[0].count == 2, parts[0] <= "60",
      parts.allSatisfy({ !$0.isEmpty && $0.allSatisfy(\.isNumber) })
    else { return nil }
    return TimeInterval(parts.joined(separator: "."))
  }

  /// Reads nothing, `Z`, `+01`, `+0100` or `+01:00`, as seconds ahead of UTC.
  private static func offset(in text: Substring) -> TimeInterval? {
    if ["", "Z", "z"].contains(text) { return 0 }
    var time = text.dropFirst()
    if time.count == 2 { time += "00" }
    if time.count == 4 { time.insert(":", at: time.index(time.startIndex, offsetBy: 2)) }
    let size = Date(day: "1970-01-01", minute: time)?.timeIntervalSince1970
    return text.first == "+" ? size : text.first == "-" ? size.map { -$0 } : nil
  }
}
