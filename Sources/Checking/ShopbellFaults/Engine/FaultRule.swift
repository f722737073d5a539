/// Something that correct purchase code keeps true, whatever happens.
public struct FaultRule: Sendable, Hashable, CustomStringConvertible {
  /// The rule in words.
  public let description: String

  package init(_ description: String) { self.description = description }

  /// No consumable is granted more often than it was paid for.
  public static let grantedAtMostOnce: FaultRule = FaultRule("no charge is granted twice")
  /// Every consumable that was paid for, and not refunded, is granted.
  public static let everyChargeGranted: FaultRule = FaultRule("every charge is granted")
  /// Nothing expired, refunded, replaced or bought by another user is unlocked.
  public static let noUnpaidAccess: FaultRule = FaultRule("access ends when the store's does")
  /// All that the store gives access to is unlocked, during grace too.
  public static let paidAccessGiven: FaultRule = FaultRule("what is paid for is unlocked")
  /// Every transaction of the current user gets finished.
  public static let nothingUnfinished: FaultRule = FaultRule("nothing stays unfinished")
  /// Buying something that the customer lacks, and is not waiting for, reaches the store.
  public static let buyingWorks: FaultRule = FaultRule("the customer can buy")
  /// A transaction that fails verification grants nothing.
  public static let nothingUnverifiedGranted: FaultRule = FaultRule("nothing unverified is granted")

  package static let introOfferIsTrue: FaultRule = FaultRule(
    "an introductory offer is shown to those who can have it")
  package static let noTrap: FaultRule = FaultRule("the app does not trap")
  package static let noHang: FaultRule = FaultRule("the app does not hang")
  package static let expectationHolds: FaultRule = FaultRule("the scenario's expectations hold")
}

/// A rule, and how it was broken.
package struct Violation: Error, Hashable {
  package let rule: FaultRule
  package var detail: String
  /// The product or feature that it is about, if any.
  package let subject: String?
  /// The circumstances, in words that are the same whenever the cause is.
  package var situation: String?
  /// What the reader might try, if the cause can be guessed.
  package var hint: String?
  /// Whether seeing it takes seconds of real time, as with an app that spins.
  package var isSlowToShow: Bool = false

  package init(
    _ rule: FaultRule, _ detail: String, subject: String? = nil, situation: String? = nil
  ) {
    (self.rule, self.detail) = (rule, detail)
    (self.subject, self.situation) = (subject, situation)
  }

  package func isLike(_ other: Violation) -> Bool {
    rule == other.rule && situation == other.situation
  }
}
