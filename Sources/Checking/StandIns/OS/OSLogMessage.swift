import StandInFoundation

/// The text of one log line.
public struct OSLogMessage: ExpressibleByStringInterpolation, Sendable {
  public typealias StringInterpolation = OSLogInterpolation

  let text: String

  public init(stringLiteral text: String) { self.text = text }

  public init(stringInterpolation: OSLogInterpolation) { text = stringInterpolation.text }
}

/// Puts values into a log line.
public struct OSLogInterpolation: StringInterpolationProtocol {
  fileprivate var text = ""

  public init(literalCapacity: Int, interpolationCount: Int) {
    text.reserveCapacity(literalCapacity)
  }

  public mutating func appendLiteral(_ literal: String) { text += literal }

  public mutating func appendInterpolation(_ value: some Any, privacy: OSLogPrivacy = .auto) {
    text += privacy.isHidden ? "<private>" : String(describing: value)
  }

  public mutating func appendInterpolation(
    _ value: some BinaryFloatingPoint, format: OSLogFloatFormatting, privacy: OSLogPrivacy = .auto
  ) {
    appendInterpolation(String(format: "%.\(format.precision)f", Double(value)), privacy: privacy)
  }
}

/// Whether a value is shown. One that is not marked is shown, as it is under Xcode.
public struct OSLogPrivacy: Sendable {
  /// How a hidden value is written. Here each is `<private>`.
  public enum Mask: Sendable { case hash, none }

  fileprivate let isHidden: Bool

  public static let auto: Self = Self(isHidden: false)
  public static let `public`: Self = Self(isHidden: false)
  public static let `private`: Self = Self(isHidden: true)
  public static let sensitive: Self = Self(isHidden: true)

  public static func `private`(mask: Mask) -> Self { Self(isHidden: true) }
  public static func sensitive(mask: Mask) -> Self { Self(isHidden: true) }
}

/// How many decimals a number is written with.
public struct OSLogFloatFormatting: Sendable {
  fileprivate let precision: Int

  public static let fixed: Self = Self(precision: 6)

  public static func fixed(precision: Int) -> Self { Self(precision: precision) }
}
