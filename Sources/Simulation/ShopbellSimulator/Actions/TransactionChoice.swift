/// Which of a customer's purchases of a product an action is about.
public struct TransactionChoice: Sendable, Hashable {
  enum Kind: Hashable {
    case latest
    case nth(Int)
    case id(String)
  }

  let kind: Kind

  /// The latest one. Refund actions look first among those that they could apply to.
  public static let latest: TransactionChoice = TransactionChoice(kind: .latest)

  /// The one at this place, counting from 1. Each period of a subscription is a purchase.
  public static func nth(_ place: Int) -> TransactionChoice { TransactionChoice(kind: .nth(place)) }

  /// The one with this transaction id.
  public static func id(_ id: String) -> TransactionChoice { TransactionChoice(kind: .id(id)) }

  var word: String? {
    switch kind {
    case .latest: nil
    case .nth(let place): "nth=\(place)"
    case .id(let id): "id=\(id)"
    }
  }
}
