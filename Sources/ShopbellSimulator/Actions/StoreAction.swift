/// One thing that can happen to a simulated store.
///
/// Swift tests and scenario files share this vocabulary. An action's ``description`` is its
/// scenario line, so what a test did can be replayed from a file.
public struct StoreAction: Sendable, Hashable, CustomStringConvertible {
  typealias Rule = @Sendable (inout StoreState) throws -> Void

  enum Effect {
    case rule(Rule)
    case advance(@Sendable (StoreState) throws -> StoreState.Destination)
    case runClock(monthLength: Duration?)
    case stopClock
  }

  let words: [String]
  let effect: Effect

  /// Makes an action from the words of its line. A nil word is an option that was not given.
  init(_ words: [String?], effect: Effect) {
    self.words = words.compactMap { $0 }
    self.effect = effect
  }

  init(_ words: String?..., rule: @escaping Rule) {
    self.init(words, effect: .rule(rule))
  }

  /// The action as a scenario line.
  public var description: String { words.map(ScenarioLine.quote).joined(separator: " ") }

  /// Whether the action only checks something.
  package var isExpectation: Bool { words[0].hasPrefix("expect") }

  /// The customer that an `expect` line is about.
  package var checkedCustomer: String? { words[0] == "expect" ? words[1] : nil }

  /// Actions are equal when their lines are.
  public static func == (first: StoreAction, second: StoreAction) -> Bool {
    first.words == second.words
  }

  /// Hashes the action's line.
  public func hash(into hasher: inout Hasher) { hasher.combine(words) }

  /// The word `name=value`, or nil if there is no value.
  static func option(_ name: String, _ value: (some CustomStringConvertible)?) -> String? {
    value.map { "\(name)=\($0)" }
  }
}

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
