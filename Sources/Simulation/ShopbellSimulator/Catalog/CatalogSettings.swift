import ShopbellStore

/// The storefront and the test switches that a catalog starts a store with.
public struct CatalogSettings: Sendable, Hashable, Codable {
  /// Where customers buy, which sets the currency. The ids and currencies of the known
  /// storefronts come from public lists, not from Apple, so pass your own if one has changed.
  public var storefront: StorefrontInfo
  /// The customers' locale, which picks names and formats prices.
  public var locale: String
  /// The real time that one simulated month lasts, or nil for real time.
  public var monthLength: Duration?
  /// Whether purchases wait for a parent's approval.
  public var askToBuy: Bool
  /// Whether purchases go through without a confirmation sheet.
  public var disablesDialogs: Bool
  /// Whether purchases fail until the customer has fixed their account.
  public var interruptsPurchases: Bool
  /// Whether renewals fail into billing retry.
  public var failsRenewals: Bool
  /// Whether billing retry begins with a grace period.
  public var hasGracePeriod: Bool
  /// The calls that fail, and how.
  public var injectedErrors: [SimulatedCall: PaymentError.Code]

  /// Makes settings. By default every switch is off.
  public init(
    storefront: StorefrontInfo = .unitedStates, locale: String = "en_US",
    monthLength: Duration? = nil, askToBuy: Bool = false, disablesDialogs: Bool = false,
    interruptsPurchases: Bool = false, failsRenewals: Bool = false, hasGracePeriod: Bool = false,
    injectedErrors: [SimulatedCall: PaymentError.Code] = [:]
  ) {
    self.storefront = storefront
    self.locale = locale
    self.monthLength = monthLength
    self.askToBuy = askToBuy
    self.disablesDialogs = disablesDialogs
    self.interruptsPurchases = interruptsPurchases
    self.failsRenewals = failsRenewals
    self.hasGracePeriod = hasGracePeriod
    self.injectedErrors = injectedErrors
  }
}
