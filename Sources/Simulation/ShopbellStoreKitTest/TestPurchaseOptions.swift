import Foundation

// These are for `SKTestSession.buyProduct(identifier:options:)`.
extension Product.PurchaseOption {
  /// What becomes of a subscription that is bought at an earlier date.
  @nonexhaustive public enum SubscriptionRenewalBehavior: Codable, Hashable, Sendable {
    /// It renews up to the present.
    case renewUntilNow
    /// It ends with its first period.
    case cancelImmediately
  }

  /// Applies a promotional offer, with no signature.
  public static func promotionalOffer(id identifier: String) -> Self {
    Self("offer \(identifier)") { $0.payment.offerId = identifier }
  }

  /// Redeems the offer code with this reference name. The other options then have no effect.
  public static func codeOffer(referenceName: String) -> Self {
    Self("code \(referenceName)") { $0.offerCode = referenceName }
  }

  /// Buys at an earlier date, within the last ten years.
  public static func purchaseDate(
    _ date: Date, renewalBehavior: SubscriptionRenewalBehavior = .renewUntilNow
  ) -> Self {
    Self("date \(date) \(renewalBehavior)") {
      ($0.date, $0.renews) = (date, renewalBehavior == .renewUntilNow)
    }
  }
}
