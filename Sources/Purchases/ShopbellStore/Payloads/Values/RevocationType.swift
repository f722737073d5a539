/// How a purchase was taken back.
public struct RevocationType: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// The whole price was refunded.
  public static let refundFull: Self = Self(rawValue: "REFUND_FULL")
  /// Part of the price was refunded.
  public static let refundProrated: Self = Self(rawValue: "REFUND_PRORATED")
  /// Family Sharing ended.
  public static let familyRevoke: Self = Self(rawValue: "FAMILY_REVOKE")
  /// An organization took a seat back.
  public static let assignmentRevoke: Self = Self(rawValue: "ASSIGNMENT_REVOKE")
}

extension RevocationType: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
