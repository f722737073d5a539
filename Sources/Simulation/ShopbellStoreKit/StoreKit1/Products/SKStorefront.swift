import Foundation
import ShopbellStore

/// The country that a customer buys in, as StoreKit 1 shows it.
open class SKStorefront: NSObject, @unchecked Sendable {
  private let info: StorefrontInfo?

  /// Makes an empty storefront, for a subclass to fill.
  public override init() { info = nil }

  init(info: StorefrontInfo) { self.info = info }

  /// The three-letter country code.
  open var countryCode: String { info?.countryCode ?? "" }
  /// Apple's id for the storefront.
  open var identifier: String { info?.id ?? "" }
}
