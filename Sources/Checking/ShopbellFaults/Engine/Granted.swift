/// What an app has given its current user.
///
/// ```swift
/// Granted(access: ["pro.monthly"], units: ["coins": 2])  // a subscription, and two packs of coins
/// ```
public struct Granted: Sendable, Hashable, Codable {
  /// The ids of the products, or the names of the ``AppTerms/features``, that are unlocked now.
  /// Consumables do not belong here.
  public var access: Set<String>
  /// How many of each consumable have been granted in all, whether or not they were spent.
  /// Count purchases: one pack of 100 coins is 1.
  public var units: [String: Int]

  /// Makes an answer.
  public init(access: Set<String> = [], units: [String: Int] = [:]) {
    self.access = access
    self.units = units
  }
}
