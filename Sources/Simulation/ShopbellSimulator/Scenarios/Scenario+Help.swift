import ShopbellStore

extension Scenario {
  /// Every verb with its arguments and its purpose, and the form of a line, for a help page.
  package static var vocabulary: String {
    let topics = Verb.topics.map { title, verbs in
      let rows = verbs.flatMap(\.forms).map { "  \($0.usage)\n      \($0.help)" }
      return (["\(title):"] + rows).joined(separator: "\n")
    }
    return (topics + [arguments, form]).joined(separator: "\n\n")
  }

  private static var arguments: String {
    """
    The words in capitals:
      CUSTOMER  Exists from first mention. Leaving out [CUSTOMER] means everybody, and in an app's
                step the customer is alice.
      PRODUCT   A product's id. Any plan of a group names the customer's subscription in it.
      WHICH     nth=N, where 1 is the customer's first purchase of that product, or id=ID. The
                default is the latest.
      DATE      ISO 8601. It is in UTC unless it has an offset, whatever the time-zone.
      AMOUNT    Has a decimal point. What was charged and what was refunded are separate totals,
                and the second includes what upgrades paid back. Name the CURRENCY, such as EUR,
                for a customer who has paid in several.
      REASON    \(list(Verb.refundReasons.map(\.word)))
      CALL      \(list(SimulatedCall.allCases.map(\.rawValue)))
      ERROR     \(list(PaymentError.Code.known.map(\.rawValue)))
    """
  }

  private static let form: String = """
    The form of a scenario:
      A line holds one action, and # at the start of a word begins a comment. Put a word that holds
      spaces in double quotes, straight or curly; within them, a backslash keeps the next character.
      Case matters in names and product ids, but not in verbs. Line endings, a byte-order mark, UTF-16
      and tabs change nothing. A line may have 4,096 bytes, a name 200, and an advance 100 years.
    """

  /// Three to a line, so that the longest names fit.
  private static func list(_ words: [String]) -> String {
    stride(from: 0, to: words.count, by: 3)
      .map { words.dropFirst($0).prefix(3).joined(separator: ", ") }
      .joined(separator: ",\n            ")
  }
}
