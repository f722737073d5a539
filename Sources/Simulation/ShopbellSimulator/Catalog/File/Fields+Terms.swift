import ShopbellStore
import TextKit

extension BillingPeriod {
  /// The periods that the App Store sells plans for.
  static let ofPlans: [BillingPeriod] = [
    .weeks(1), .months(1), .months(2), .months(3), .months(6), .years(1),
  ]
  /// The periods that the App Store allows an offer.
  static let ofOffers: [BillingPeriod] = [.days(3), .weeks(1), .weeks(2)] + ofPlans.dropFirst()

  /// The same length in its largest unit, so that `P7D` is `P1W`.
  fileprivate var simplified: BillingPeriod {
    if unit == .day, count.isMultiple(of: 7) { return .weeks(count / 7) }
    if unit == .month, count.isMultiple(of: 12) { return .years(count / 12) }
    return self
  }
}

extension Fields {
  func period(_ key: String, among known: [BillingPeriod]) throws -> BillingPeriod {
    guard let word = try word(key) else { throw missing(key) }
    guard let period = BillingPeriod(iso8601: word.uppercased())?.simplified, known.contains(period)
    else {
      let choices = known.map(\.iso8601).joined(separator: ", ")
      throw error(key, "unknown period \(word.quoted); use one of \(choices)")
    }
    return period
  }

  /// A price, or nil if it is empty or absent.
  func price(_ key: String) throws -> Money? {
    guard let word = try word(key) else { return nil }
    do {
      let price = try TypedPrice(word)
      if let doubt = price.doubt { note(key, "\(word.quoted) is read as \(doubt)") }
      return price.amount
    } catch {
      throw self.error(key, "\(word.quoted) \(error.reason)")
    }
  }
}
