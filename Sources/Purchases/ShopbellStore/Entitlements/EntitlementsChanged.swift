import ShopbellEvents

/// An answer of ``Entitlements`` changed: access began or ended, or a balance moved.
///
/// ```swift
/// let token = queue.center.observe(EntitlementsChanged.self) { print($0.gained, $0.lost) }
/// ```
public struct EntitlementsChanged: Event {
  /// The products that the customer may use now.
  public let productIds: Set<String>
  /// The products among them that were not usable before.
  public let gained: Set<String>
  /// The products that are no longer usable.
  public let lost: Set<String>

  /// Names what was gained and lost, as in "EntitlementsChanged: +pro -basic".
  public var traceLabel: String {
    let changes = gained.sorted().map { "+\($0)" } + lost.sorted().map { "-\($0)" }
    return "EntitlementsChanged" + (changes.isEmpty ? "" : ": " + changes.joined(separator: " "))
  }
}
