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
}

/// A rule, and how it was broken.
package struct Violation: Sendable, Hashable {
  package let rule: FaultRule
  package let detail: String

  package init(_ rule: FaultRule, _ detail: String) {
    self.rule = rule
    self.detail = detail
  }
}
