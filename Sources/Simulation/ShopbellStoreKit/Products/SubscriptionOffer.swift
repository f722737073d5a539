import Foundation
import ShopbellStore

extension Product {
  /// A price that stands in for a subscription's own for a while.
  public struct SubscriptionOffer: Hashable, Sendable {
    /// How a customer comes by an offer.
    public struct OfferType: RawRepresentable, Hashable, Sendable {
      /// The store's own value.
      public let rawValue: String

      /// Wraps the store's own value.
      public init(rawValue: String) { self.rawValue = rawValue }

      /// New subscribers get it without asking.
      public static let introductory: Self = Self(rawValue: "IntroOffer")
      /// Your server signs it.
      public static let promotional: Self = Self(rawValue: "AdhocOffer")
      /// It is for lapsed subscribers.
      public static let winBack: Self = Self(rawValue: "Winback")
    }

    /// How an offer is paid for.
    public struct PaymentMode: RawRepresentable, Hashable, Sendable {
      /// The store's own value.
      public let rawValue: String

      /// Wraps the store's own value.
      public init(rawValue: String) { self.rawValue = rawValue }

      /// Not at all.
      public static let freeTrial: Self = Self(rawValue: "FreeTrial")
      /// Each period, at the offer's price.
      public static let payAsYouGo: Self = Self(rawValue: "PayAsYouGo")
      /// Once, for the whole length.
      public static let payUpFront: Self = Self(rawValue: "PayUpFront")
    }

    /// Your server's permission to use a promotional offer.
    public struct Signature: Hashable, Sendable {
      /// The id of the signing key.
      public var keyID: String
      /// Makes the signature good for one attempt.
      public var nonce: UUID
      /// When it was made, in Unix milliseconds.
      public var timestamp: Int
      /// The ECDSA signature.
      public var signature: Data

      /// Gathers the parts that your server sent.
      public init(keyID: String, nonce: UUID, timestamp: Int, signature: Data) {
        (self.keyID, self.nonce) = (keyID, nonce)
        (self.timestamp, self.signature) = (timestamp, signature)
      }
    }

    /// The offer's id. An introductory offer has none.
    public let id: String?
    /// How a customer comes by it.
    public let type: OfferType
    /// What each charge costs.
    public let price: Decimal
    /// The price as the customer writes it.
    public let displayPrice: String
    /// What each charge buys.
    public let period: SubscriptionPeriod
    /// The number of charges.
    public let periodCount: Int
    /// How it is paid for.
    public let paymentMode: PaymentMode

    init(_ terms: StoreOffer, displayPrice: String) {
      id = terms.id
      type =
        terms.type == .introductory
        ? .introductory : terms.type == .winBack ? .winBack : .promotional
      price = terms.price.decimal
      self.displayPrice = displayPrice
      period = SubscriptionPeriod(terms.period ?? .days(0))
      periodCount = terms.periodCount
      paymentMode =
        terms.mode == .freeTrial
        ? .freeTrial : terms.mode == .payAsYouGo ? .payAsYouGo : .payUpFront
    }
  }
}
