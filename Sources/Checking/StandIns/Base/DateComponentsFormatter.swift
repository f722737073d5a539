import Foundation

/// Writes a length of time, such as a trial's "1 week", in English.
open class DateComponentsFormatter: NSObject, @unchecked Sendable {
  /// How units are written. The positional and spelled-out styles come out as the nearest other.
  public enum UnitsStyle: Int, Sendable {
    case positional, abbreviated, short, full, spellOut, brief
  }

  /// Whether units of zero are written. Any value without `pad` drops them all.
  public struct ZeroFormattingBehavior: OptionSet, Sendable {
    public let rawValue: UInt

    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let `default`: Self = Self(rawValue: 1)
    public static let dropLeading: Self = Self(rawValue: 2)
    public static let dropMiddle: Self = Self(rawValue: 4)
    public static let dropTrailing: Self = Self(rawValue: 8)
    public static let dropAll: Self = Self(rawValue: 14)
    public static let pad: Self = Self(rawValue: 1 << 16)
  }

  private typealias Unit = (
    flag: NSCalendar.Unit, component: Calendar.Component, full: String, short: String, tiny: String
  )

  private static let units: [Unit] = [
    (.year, .year, "year", "yr", "y"), (.month, .month, "month", "mth", "mo"),
    (.weekOfMonth, .weekOfMonth, "week", "wk", "w"), (.day, .day, "day", "day", "d"),
    (.hour, .hour, "hour", "hr", "h"), (.minute, .minute, "minute", "min", "m"),
    (.second, .second, "second", "sec", "s"),
  ]

  open var unitsStyle: UnitsStyle = .positional
  open var allowedUnits: NSCalendar.Unit = []
  open var zeroFormattingBehavior: ZeroFormattingBehavior = .default
  open var maximumUnitCount: Int = 0
  open var calendar: Calendar?

  open class func localizedString(from components: DateComponents, unitsStyle: UnitsStyle)
    -> String?
  {
    let formatter = DateComponentsFormatter()
    formatter.unitsStyle = unitsStyle
    return formatter.string(from: components)
  }

  open func string(from components: DateComponents) -> String? {
    if allowedUnits.isEmpty { return text(of: components) }
    let start = Date(timeIntervalSinceReferenceDate: 0)
    return (calendar ?? .current).date(byAdding: components, to: start).flatMap {
      string(from: start, to: $0)
    }
  }

  open func string(from interval: TimeInterval) -> String? {
    let start = Date(timeIntervalSinceReferenceDate: 0)
    return string(from: start, to: start + interval)
  }

  open func string(from start: Date, to end: Date) -> String? {
    let allowed = Self.units.filter { allowedUnits.isEmpty || allowedUnits.contains($0.flag) }
    let wanted = Set(allowed.map(\.component))
    return text(of: (calendar ?? .current).dateComponents(wanted, from: start, to: end))
  }

  private func text(of components: DateComponents) -> String? {
    let all = Self.units.compactMap { unit in
      components.value(for: unit.component).map { (count: $0, unit: unit) }
    }
    let kept = all.filter { $0.count != 0 || zeroFormattingBehavior.contains(.pad) }
    let shown = kept.isEmpty ? Array(all.suffix(1)) : kept
    let isTiny = [.positional, .abbreviated, .brief].contains(unitsStyle)
    return shown.prefix(maximumUnitCount > 0 ? maximumUnitCount : .max).map { count, unit in
      if isTiny { return "\(count)\(unit.tiny)" }
      let isInvariable = unitsStyle == .short && [.hour, .minute, .second].contains(unit.component)
      let plural = abs(count) == 1 || isInvariable ? "" : "s"
      return "\(count) \(unitsStyle == .short ? unit.short : unit.full)\(plural)"
    }.joined(separator: isTiny ? " " : ", ")
  }
}
