import Foundation
import ShopbellStore

/// The country that a customer buys in.
public struct Storefront: Identifiable, Sendable {
  /// A sequence of storefronts.
  public typealias Storefronts = StoreSequence<Storefront>

  /// Apple's id for the storefront.
  public let id: String
  /// The three-letter country code.
  public let countryCode: String
  /// The currency of its prices.
  public let currency: Locale.Currency?

  init(_ info: StorefrontInfo) {
    id = info.id
    countryCode = info.countryCode
    currency = Locale.Currency(info.currency)
  }

  /// The customer's storefront.
  public nonisolated(nonsending) static var current: Storefront? {
    get async {
      let client = try? StoreKitScope.client(for: "Storefront.current")
      return try? client?.ask { Storefront(try $0.account().storefront) }
    }
  }

  /// Each storefront that the customer moves to.
  public static var updates: Storefronts {
    StoreSequence("Storefront.updates", of: StorefrontInfo.self) { info, _ in Storefront(info) }
  }
}

@available(*, deprecated, message: "Apple's Storefront is not Equatable; compare its id")
extension Storefront: Equatable {}

@available(*, deprecated, message: "Apple's Storefront is not Hashable; hash its id")
extension Storefront: Hashable {}
